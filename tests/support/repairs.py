"""What a storm has broken, and when each part is put right."""


class Repairs:
    def __init__(self):
        self._planned = []

    def plan(self, at, repair):
        self._planned.append((at, repair))

    def make(self, until):
        due = [repair for at, repair in self._planned if at <= until]
        self._planned = [(at, repair) for at, repair in self._planned if at > until]
        for repair in due:
            repair()
