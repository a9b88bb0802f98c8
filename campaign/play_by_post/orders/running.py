"""Running what was declared ahead when its moment comes, and what a deadline plays for someone who is late."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Q, QuerySet
from pydantic import Field

from campaign.characters.models import Character
from campaign.characters.targets import Target
from campaign.core import codec, runner
from campaign.core.forms import is_uuid
from campaign.core.models import Campaign, Event, How, MemberRole, Membership
from campaign.core.prepared import prepared
from campaign.core.visibility import Viewer
from campaign.play_by_post.orders.models import Order, Repeat
from campaign.play_by_post.orders.waits import Due
from rules.dice import Dice
from rules.fights import Fighting
from rules.words import Phrase, Refused

DAY, FIGHT = "day", "fight"
TURN = "turn"  # the act that uses up an order given for one turn
MAX_ACTS = 300
DONE_KEPT = 40  # entries of an order's `done`


@dataclass(frozen=True)
class Scope:
    """What orders are given for now: a day or a fight. Its `moment` is the day, or the round."""

    kind: str
    id: str
    moment: str


def fight_scope(table: Fighting[Any]) -> Scope | None:
    """For a game that takes orders only in its fights, which have an `id` and a `round`."""
    return Scope(FIGHT, table.battle.id, f"{table.battle.id}:{table.battle.round}") if table.fighting else None


@dataclass(frozen=True)
class Plan:
    """An order that may run now. With no `data`, it is the default for a player who has missed the deadline.

    `done` names the acts that it has already run in this day or round. A `spent` plan has used its one turn, and still
    answers the round's other questions.
    """

    viewer: Viewer
    data: Mapping[str, Any]
    done: frozenset[str] = frozenset()
    how: str = How.DECLARED
    spent: bool = False


@dataclass(frozen=True)
class Act:
    """Commands that run together or not at all, or the reason why they cannot."""

    who: str
    name: str
    commands: Sequence[tuple[str, Mapping[str, Any]]] = ()
    refusal: Phrase | None = None


Plans = Mapping[str, Plan]


@dataclass(frozen=True)
class Pacing:
    """How a game runs orders. `acts` yields whatever could run next, in order, and `dues` who is then waited for.

    Orders can be given to the `actors`. In a fight each is one of the `moves`, and otherwise comes from the `day_form`.
    `as_if` gives the state as it would be if it were an actor's turn, for the odds of their moves.
    `warnings` are what to tell whoever declares a plan that may not run as declared.
    """

    scope: Callable[[Any], Scope | None]
    acts: Callable[[Any, Plans], Iterator[Act]]
    dues: Callable[[Any, Plans], Sequence[Due]]
    actors: Callable[[Any], Sequence[Target]]
    moves: Callable[[Viewer, Any, str], Sequence[Any]]
    day_form: Any = None
    as_if: Callable[[Any, str], Any] = lambda state, who: state
    warnings: Callable[[Any, str, Mapping[str, Any]], Sequence[Phrase]] = lambda state, who, plan: ()


def given_for(order: Order, scope: Scope) -> bool:
    """Whether the order applies. Standing orders for days never lapse, and those for a fight end with that fight."""
    return order.scope == scope.id or (bool(order.scope) and order.kind == DAY and order.repeat != Repeat.ONCE)


def _done(order: Order, scope: Scope) -> frozenset[str]:
    return frozenset(name for moment, _, name in (act.rpartition("/") for act in order.done) if moment == scope.moment)


def spent(order: Order) -> bool:
    return order.repeat == Repeat.ONCE and any(act.endswith(f"/{TURN}") for act in order.done)


def in_force(order: Order, scope: Scope) -> bool:
    return given_for(order, scope) and not spent(order)


def stand_in(campaign: Campaign, who: str) -> Membership:
    """The member in whose name a late character's default move is played: its player, or else a GM."""
    players = Character.objects.filter(piece__campaign=campaign, piece__uuid=who).values("player")
    members = campaign.memberships.select_related("campaign", "user")
    return members.filter(pk__in=players).exclude(role=MemberRole.READER).first() or members.gms()[0]


def _plan(order: Order, scope: Scope, *, failed: bool) -> Plan | None:
    done, late = _done(order, scope), order.lapsed == scope.moment
    if order.member and given_for(order, scope) and not failed:
        viewer = Viewer(order.member)
        if not order.paused and order.repeat == Repeat.ALWAYS:
            return Plan(viewer, order.plan, done, How.STANDING)
        if not order.paused and order.repeat == Repeat.ONCE and not spent(order):
            return Plan(viewer, order.plan, done)
        if late and not spent(order):
            return Plan(viewer, order.plan, done, How.LATE_ORDERS)
        if not late and not order.paused and spent(order) and done:
            return Plan(viewer, order.plan, done, spent=True)
    return Plan(Viewer(stand_in(order.campaign, order.who)), {}, done, How.LATE_DEFAULT) if late else None


def plans_of(orders: Sequence[Order], scope: Scope | None, failures: Mapping[int, list[Phrase]]) -> dict[str, Plan]:
    """Each character's plan. If an order fails after its deadline the default is tried, and if that fails, nothing."""
    found = (
        (order.who, _plan(order, scope, failed=order.pk in failures))
        for order in orders
        if scope and order.kind == scope.kind and len(failures.get(order.pk, ())) < 2
    )
    return {who: plan for who, plan in found if plan}


def _run(act: Act, plan: Plan, campaign: Campaign, state: Any, dice: Dice, cause: Event | None) -> tuple[Event, Any]:
    """Returns its first event, and the state after its last."""
    if act.refusal:
        raise Refused(act.refusal.code, **act.refusal.params)  # type: ignore[arg-type]
    first = None
    with transaction.atomic():
        for name, args in act.commands:
            command = runner.Command(name, plan.viewer.member, args, uuid4().hex, how=plan.how, cause=cause or first)
            try:
                done = runner.run(command, campaign, state, dice)
            except runner.Invalid:
                raise Refused("refused.illegal") from None
            first, state = first or done.event, done.state
    if first is None:
        raise Refused("refused.illegal")
    return first, state


@prepared
def _orders(campaign: UUID) -> QuerySet[Order]:
    return Order.objects.filter(campaign=campaign).select_related("campaign", "member__campaign", "member__user")


def carry_out(campaign: Campaign, state: Any, dice: Dice, cause: Event | None) -> tuple[Any, Plans]:
    """Run every act that is due, as following from `cause`. Returns the new state, and the plans that still hold."""
    pacing, orders = campaign.game.pacing, _orders(campaign.pk)
    failures: dict[int, list[Phrase]] = {}
    for _ in range(MAX_ACTS):
        scope = pacing.scope(state)
        plans = plans_of(orders, scope, failures)
        if not scope or not plans or not (act := next(pacing.acts(state, plans), None)):
            break
        order = next(order for order in orders if (order.who, order.kind) == (act.who, scope.kind))
        try:
            event, state = _run(act, plans[act.who], campaign, state, dice, cause)
        except Refused as refusal:
            failures.setdefault(order.pk, []).append(refusal.reason)
            continue
        cause = cause or event
        order.done = _latest(campaign, order.done | {f"{scope.moment}/{act.name}": str(event.uuid)})
        order.save(update_fields=["done"])
        failures.clear()  # what could not run may be able to now
    _record_failures(campaign, orders, failures)
    return state, plans_of(orders, pacing.scope(state), failures)


def _latest(campaign: Campaign, done: dict[str, str]) -> dict[str, str]:
    """The newest entries of an order's `done`. They are sorted by event, since PostgreSQL reorders an object's keys."""
    if len(done) <= DONE_KEPT:
        return done
    events = campaign.events.filter(uuid__in=done.values()).order_by().values_list("pk", "uuid")
    newest = {str(uuid) for _pk, uuid in sorted(events)[-DONE_KEPT:]}
    return {act: uuid for act, uuid in done.items() if uuid in newest}


def _record_failures(campaign: Campaign, orders: Sequence[Order], failures: Mapping[int, list[Phrase]]) -> None:
    for order in orders:
        blocked = codec.dump(failures[order.pk][0]) if order.pk in failures else None
        if blocked != order.blocked:
            Order.objects.filter(pk=order.pk).update(blocked=blocked)
            campaign.touch(gms_only=True)
            campaign.memberships.filter(pk=order.member_id or 0).touch()


def why_blocked(order: Order) -> Phrase | None:
    return codec.parse(Phrase, order.blocked) if order.blocked else None


def lapse(campaign: Campaign, who: str, scope: Scope) -> None:
    """Marks a character as late for the rest of the day or the round, so that the table waits for them only once."""
    campaign.orders.update_or_create(who=who, kind=scope.kind, defaults={"lapsed": scope.moment})


def after_reseating(campaign: Campaign, characters: Collection[int]) -> None:
    """Withdraws the orders of any member who no longer plays these characters."""
    for who, player in Character.objects.filter(pk__in=characters).values_list("piece__uuid", "player"):
        entitled = campaign.memberships.filter(Q(role=MemberRole.GM) | Q(role=MemberRole.PLAYER, pk=player or 0))
        theirs = campaign.orders.filter(who=str(who))
        theirs.update(lapsed="")
        theirs.exclude(member__in=entitled).withdraw()


@dataclass(frozen=True)
class Progress:
    """How far an order had got before an undo."""

    who: str
    kind: str
    key: str
    done: dict[str, str]
    paused: bool
    lapsed: Annotated[str, Field(max_length=60)]


def after_undo(campaign: Campaign, scope: Scope | None, undo: Event) -> None:
    """Remove the undone acts from every order's `done`, and pause this `scope`'s orders, which would repeat them.

    The orders' progress is saved in the undo's event, for a redo.
    """
    orders = list(campaign.orders.all())
    undo.args["orders"] = [codec.dump(Progress(o.who, o.kind, o.key, o.done, o.paused, o.lapsed)) for o in orders]
    undo.save(update_fields=["args"])
    marked = {uuid for order in orders for uuid in order.done.values()}
    undone = {str(uuid) for uuid in campaign.events.filter(uuid__in=marked, undone=True).values_list("uuid", flat=True)}
    for order in orders:
        order.done = {act: uuid for act, uuid in order.done.items() if uuid not in undone}
        order.paused = order.paused or (scope is not None and order.kind == scope.kind)
        order.lapsed, order.blocked = "", None
        order.save()
        campaign.memberships.filter(pk=order.member_id or 0).touch()


def after_redo(campaign: Campaign, undo: Event) -> None:
    """Restores the orders' progress from before the undo. An order given since inherits only the day's rolls."""
    try:
        earlier = {(one.who, one.kind): one for one in codec.parse(list[Progress], undo.args.get("orders", []))}
    except ValueError:  # an imported event's arguments can be anything
        return
    for order in campaign.orders.all():
        if was := earlier.get((order.who, order.kind)):
            if order.key == was.key or order.kind == DAY:
                order.done = {act: uuid for act, uuid in was.done.items() if is_uuid(uuid)}
            if order.key == was.key:
                order.paused, order.lapsed = was.paused, was.lapsed
            order.save()
            campaign.memberships.filter(pk=order.member_id or 0).touch()
