Ada mails: Beholder
Bors mails: Drow
deadline
