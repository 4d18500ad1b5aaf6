"""Words what a restore will do, alike for the menu and the command."""

from collections.abc import Callable

from cabinet.settings import format_money
from cabinet.store.backup.merge import Held, RestorePlan, held_in
from cabinet.store.days import stamp
from cabinet.store.db.state import State
from cabinet.store.identity import identity_of
from cabinet.texts import Texts


def whose_backup(plan: RestorePlan, texts: Texts, shorten: Callable[[str], str] = str) -> str:
    name = shorten(identity_of(plan.backup).name)
    whose = "own" if plan.is_own_backup else "new_card" if plan.is_same_cabinet else "other"
    return texts(f"restore.whose.{whose if name else 'unknown'}", name=name, when=stamp(plan.backup.changed_at)[:10])


def money_changes(plan: RestorePlan, texts: Texts) -> list[str]:
    """Return a line for each amount that the restore changes, and one for the takings even if they stay."""
    current, backup = plan.current, plan.backup

    def money(cents: int, state: State) -> str:
        return format_money(cents, str(state.settings.get("currency", "EUR")), texts)

    def credit(held: Held, state: State) -> str:
        return money(held.cents, state) + (f" {texts('restore.gifts', n=held.gifts)}" if held.gifts else "")

    ours, theirs = money(current.lifetime.cents, current), money(backup.lifetime.cents, backup)
    if not plan.replaces_books and not plan.books_go_back:
        return [texts("restore.books_stay", ours=ours, theirs=theirs)]
    lines = [texts("restore.books_replaced", ours=ours, theirs=theirs)]
    if plan.takings_set_aside:
        lines.append(texts("restore.takings_set_aside", amount=money(plan.takings_set_aside, current)))
    if any(plan.credits_set_aside):
        lines.append(texts("restore.credits_set_aside", amount=credit(plan.credits_set_aside, current)))
    if any(held := held_in(backup)):
        fate = "credits_left_behind" if any(plan.credits_left_behind) else "credits_return"
        lines.append(texts(f"restore.{fate}", amount=credit(held, backup)))
    return lines
