"""The words that mail clients add to a reply, in many languages, as verbose regular expressions."""

WROTE = r"""
    \b(?: wrote | writes | schrieb | geschrieben | schreef | geschreven | a\ écrit | escribi[óo] | escreveu
        | ha\ scritto | va\ escriure | a\ scris | skrev | skreiv | skrifaði | kirjoitti | kirjutas | rakstīja
        | rašė | napisał(?:a|\(-?a\))? | pisze | nap[ií]?sal(?:a|\(a\))? | napisao(?:/la)? | írta | yazdı
        | menulis | đã\ viết | (?:на)?писал(?:а|\(а\))? | пишет | написа | написав(?:\(ла\))? | пише
        | έγραψε | כתב(?:ה|/ה)? | كتب | نوشت | लिखा )(?!\w)
    | 写道 | 寫道 | 書きました | のメール | のメッセージ | 작성 | เขียนว่า
"""

# What stands before the date in "On Monday, 1 June 2026, Ada wrote:".
ON = r"""
    On | At | Am | Le | El | Em | Il(?:\ giorno)? | Op | Den | Dne | Dňa | Dnia | W\ dniu | På | Pe | În
    | Pada | Vào | Στις | In\ a\ message\ dated | In\ einer\ eMail\ vom
"""

ORIGINAL_MESSAGE = r"""
    original\ (?:message|e?-?mail|appointment) | original[-\ ]?nachricht | reply\ message
    | ursprüngliche\ (?:nachricht|mitteilung|daten) | (?:message|e?-?mail|courriel)\ (?:d['’]origine|original)
    | mensaje\ original | mensagem\ original | messaggio\ originale | missatge\ original | mesaj\ original
    | (?:oorspronkelijk|origineel)\ bericht | (?:ursprungligt\ |original)meddelande
    | op{1,2}rin[dn]elig\ (?:meddelelse|besked|melding) | alkuperäinen\ viesti | eredeti\ üzenet
    | oryginalna\ wiadomość | wiadomość\ oryginalna | původní\ (?:zpráva|e-mail)
    | (?:orijinal|özgün)\ (?:mesaj|[iİ]leti) | исходное\ сообщение | αρχικό\ μήνυμα
    | 原始邮件 | 原始郵件 | 邮件原件 | 回复的原邮件 | 元のメッセージ | 원본\ 메[시일]지?
    | (?:please\ )?(?:reply|write|type\ your\ reply)\ above\ this\ line
"""

FORWARDED_MESSAGE = r"""
    (?:begin\ |start\ of\ )?forwarded\ (?:message|e?-?mail)(?:\ from\ .{1,200}?)? | forwarded\ by\ .{1,200}?
    | (?:anfang\ der\ )?weitergeleiteten?\ (?:nachricht|e-mail)
    | (?:début\ du\ )?message\ (?:transféré|réexpédié) | (?:inicio\ del\ )?mensaje\ reenviado
    | (?:início\ da\ )?mensagem\ (?:re)?encaminhada | (?:inizio\ )?messaggio\ inoltrato
    | (?:begin\ )?doorgestuurd\ bericht | vidarebefordrat\ (?:meddelande|brev|mejl)
    | (?:start\ på\ )?videresendt\ (?:meddelelse|besked|melding) | välitetty\ viesti
    | wiadomość\ przekazana(?:\ dalej)? | treść\ przekazanej\ wiadomości | přeposlaná\ zpráva
    | пересылаемое\ сообщение | пересланное\ сообщение | начало\ переадресованного\ сообщения
    | 转发的?邮件 | 転送されたメッセージ | 전달된\ 메[시일]지?
"""

# Plain labels between bars, by what they mean.
HEADER_LABELS = {
    "from": """from|von|de|da|van|från|fra|frá|od|от|от кого|від|de la|kimden|gönderen|feladó|lähettäjä
        |nadawca|mittente|expéditeur|absender|dari|từ|από|מאת|من|จาก
        |发件人|寄件者|寄件人|差出人|送信者|보낸 사람|보낸사람""",
    "date": """date|sent|date sent|received|datum|gesendet|envoyé|envoyé le|enviado|enviado el|enviada
        |enviada em|enviadas|fecha|data|inviato|verzonden|verstuurd|skickat|sendt|dato|lähetetty|päivämäärä
        |wysłano|wysłane|odesláno|elküldve|dátum|trimis|tarih|gönderildi|отправлено|дата|надіслано
        |ημερομηνία|στάλθηκε|נשלח|תאריך|发送时间|发送日期|时间|日期|寄件日期|送信日時|日時|日付
        |보낸 날짜|날짜""",
    "to": """to|an|à|a|pour|para|aan|till|til|do|dla|komu|кому|kime|címzett|vastaanottaja|adresat|către
        |προς|אל|收件人|收件者|宛先|받는 사람|받는사람""",
    "subject": """subject|subj|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|ämne|emne|aihe|temat
        |předmět|tárgy|subiect|konu|тема|θέμα|נושא|主题|主旨|件名|제목""",
    "other": """cc|bcc|kopie|kopia|kopi|copie à|cópia|копия|抄送|reply-to|reply to|antwort an|répondre à
        |risposta|rispondi a|responder a|antwoord aan|importance|attachments|organization|message-id""",
}

SENT_FROM = r"""
    sent\ (?:from|via|with|using) | get(?=\ outlook) | (?:gesendet|versendet)\ (?:von|mit) | von(?=\ meinem)
    | envoyé\ (?:de|depuis|à\ partir\ de|avec) | enviado\ (?:desde|do|de|a\ partir\ do)
    | inviato\ (?:da|dal|con) | (?:verzonden|verstuurd)\ (?:vanaf|vanuit|met) | skickat\ från | sendt\ fra
    | wysłane\ z | lähetetty | odesláno\ z | отправлено\ (?:с|из)
"""
DEVICE = r"""
    iphone\w* | ipad\w* | ipod | android | ios | samsung | galaxy | blackberry | huawei | pixel | xperia
    | windows | outlook | yahoo | gmail | aol | proton(?:mail)? | thunderbird | k-9 | (?:smart)?phone | tablet
    | mobile
"""
AROUND_DEVICE = r"""
    my | mon | meinem | mi | meu | mio | mijn | min | mojego | mého | моего | the | an? | all | new | for
    | für | pour | para | per | voor | för | on | app | e?mail | secure | device | wireless | verizon | at&t
    | t-mobile | lte | gesendet | [a-z]?\d+[a-z]?
"""
