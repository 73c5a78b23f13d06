"""Single values that belong to no game."""

from pbp.store.rows import Record, Rows


class Memo(Record, kw_only=True):
    name: str
    value: str


class Memos(Rows[Memo]):
    def recall(self, name: str) -> str:
        memo = self._first("name = ?", name)
        return memo.value if memo else ""

    def remember(self, name: str, value: str) -> None:
        self._run(
            "INSERT INTO memos (name, value) VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE SET value = ?2",
            name,
            value,
        )

    def forget(self, name: str) -> None:
        self._delete("name = ?", name)
