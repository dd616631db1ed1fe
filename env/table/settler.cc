#include "env/table/settler.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "base/bits.h"
#include "env/hand/completion.h"
#include "env/scoring/scorer.h"
#include "env/scoring/win_facts.h"
#include "env/scoring/win_payment.h"
#include "env/view/parties.h"

namespace zimo {
namespace {

// The dearest win that a hand is waiting for.
struct BestWait {
  bool exists = false;
  int count = 0;
};

// It is valued as on a plain discard, or if the room's conditions bar that, as
// self-drawn.
BestWait FindBestWait(const SeatView& view) {
  const Room& room = view.room();
  const Tile drawn = view.own().drawn;
  const TileBag tiles =
      drawn == kNoTile ? view.tiles() : view.tiles().Without(drawn);
  const HandOutline outline(tiles, view.table().wild_kinds);
  BestWait best;
  if ((outline.held & view.void_kinds()) != 0 || !outline.MayBeReady(room)) {
    return best;
  }
  Win win = view.Holding(tiles, view.melds());
  const TileBag held =
      view.rules().melded_waits_count ? win.hand : win.hand + win.melds.Tiles();
  for (const Tile tile : SetBits(view.rules().tiles & ~held.AtLeast(kCopies))) {
    if (!WinsOnOffer(room, win.hand, win.melds, win.wild_kinds, tile)) continue;
    win.tile = tile;
    win.way.self_draw = false;
    Score score = ScoreWin(room, win);
    if (score.unmet != nullptr) {
      win.way.self_draw = true;
      score = ScoreWin(room, win);
    }
    if (score.wins && score.count >= view.rules().min_value) {
      best = {true, std::max(best.count, score.count)};
    }
  }
  return best;
}

}  // namespace

PaidFor ReasonFor(const CompiledSettlement& row) {
  using enum Counted;
  if (row.Counts(kBestWait)) return PaidFor::kReadyCheck;
  if (row.Counts(kKongRefund) || row.Counts(kLastKongRefund)) {
    return PaidFor::kRefund;
  }
  const bool kongs = row.Counts(kConcealedKong) || row.Counts(kAddedKong) ||
                     row.Counts(kDirectKong) || row.Counts(kFedKong);
  return kongs ? PaidFor::kKong : PaidFor::kSettlement;
}

struct Settler::Seats {
  FactsBySeat facts;
  std::array<BestWait, kMaxPlayers> waits;
};

void Settler::Settle(std::initializer_list<Moment> moments) {
  const auto is_due = [moments](const CompiledSettlement& row) {
    return std::ranges::count(moments, row.at) > 0;
  };
  const auto& rows = room_.rows().settlements;
  if (std::ranges::none_of(rows, is_due)) return;
  Seats seats;
  bool needs_waits = false;
  for (const CompiledSettlement& row : rows) {
    needs_waits |= is_due(row) && row.needs_waits;
  }
  Classify(needs_waits, seats);
  for (const CompiledSettlement& row : rows) {
    if (is_due(row)) Apply(row, seats);
  }
}

// Where the hand goes on after wins, or is drawn, no seat has just won.
void Settler::Classify(bool needs_waits, Seats& seats) const {
  const unsigned winners = table_.claimants_;
  const Seat first = std::countr_zero(winners | 1U << kMaxPlayers);
  if (winners != 0) {
    const WinWay& way = table_.wins(first).way;
    DescribeSeats(
        room_, shown_,
        table_.PartiesTo(first, way.self_draw ? kNobody : shown_.offer.seat),
        table_.bonus_tiles(), seats.facts);
    for (Facts& facts : seats.facts) SetWayFacts(way, facts);
  } else if (room_.has_rare_rules()) {
    DescribeSeats(
        room_, shown_,
        {.winner = kNobody, .dealer = shown_.dealer, .streak = shown_.streak},
        {}, seats.facts);
  }
  for (Seat seat = 0; seat < room_.players(); ++seat) {
    const SeatView view = table_.ViewOf(seat);
    Facts& facts = seats.facts[seat];
    facts[Fact::kWins] = (winners >> seat) & 1;
    facts[Fact::kWon] = table_.outcome().Won(seat);
    facts[Fact::kHoldsVoid] =
        (view.tiles().kinds() & view.void_kinds() & ~shown_.wild_kinds) != 0;
    if (needs_waits) seats.waits[seat] = FindBestWait(view);
    facts[Fact::kReady] = seats.waits[seat].exists || facts[Fact::kWins] != 0;
  }
}

void Settler::Apply(const CompiledSettlement& row, const Seats& seats) {
  const int players = room_.players();
  unsigned payees = 0;
  const Seat liable = LiableSeat(room_, row, seats.facts);
  for (Seat seat = 0; seat < players; ++seat) {
    payees |= unsigned{row.payees.Passes(seats.facts[seat])} << seat;
  }
  const Seat before_dealer = room_.SeatAfter(shown_.dealer, players - 1);
  for (int nth = 0; nth < players && payees != 0; ++nth) {
    const Seat debtor = table_.NthPaid(before_dealer, nth);
    const bool had_kong_money =
        std::ranges::max(table_.kongs_paid_[debtor]) > 0;
    if ((row.moves_kong_money && !had_kong_money) ||
        !row.payers.Passes(seats.facts[debtor])) {
      continue;
    }
    for (int next = 0; next < players; ++next) {
      const Seat payee = row.Counts(Counted::kLastKongMoney)
                             ? room_.SeatAfter(debtor, next)
                             : table_.NthPaid(debtor, next);
      if (payee == debtor || ((payees >> payee) & 1) == 0) continue;
      if (row.moves_kong_money) {
        MoveKongMoney(row, debtor, payee);
      } else if (payee != liable) {
        PayOne(row, seats, debtor, payee, liable == kNobody ? debtor : liable);
      }
    }
  }
}

void Settler::PayOne(const CompiledSettlement& row, const Seats& seats,
                     Seat debtor, Seat payee, Seat payer) {
  const bool of_payee = row.of == Whose::kPayee;
  const Seat owner = of_payee ? payee : debtor;
  const StepName step = {row.name, row.label};
  Working steps;
  Working* const working = table_.ledger_.explains() ? &steps : nullptr;
  Amount<Points> amount(0, working);
  if (row.Counts(Counted::kBestWait)) {
    const BestWait& wait = seats.waits[owner];
    if (!wait.exists) return;
    const int value = ValueOfCount(room_.rules(), wait.count);
    if (working != nullptr) steps = ValueWorking(room_.rules(), wait.count);
    amount = {value, working};
    amount.Times(step, row.points);
  } else if (row.counted == 0) {
    amount.State(step, row.points);
  } else {
    const int count = table_.ReckonNow().Count(row, table_.ViewOf(owner),
                                               of_payee ? debtor : payee);
    if (count == 0) return;
    amount.Become(step, "count", count, count);
    amount.Times({"points"}, row.points);
  }
  amount.AtMost(step, kMaxShare);
  if (payer != debtor) {
    amount.Become({"liable_for"}, "seat", debtor, amount.total());
  }
  table_.Pay(payer, payee, amount.total(), ReasonFor(row), working);
}

// What is moved is struck from the maker's account, so it cannot move twice.
void Settler::MoveKongMoney(const CompiledSettlement& row, Seat payer,
                            Seat payee) {
  const Table::KongBill& last = table_.last_kong_;
  const bool follows_kong =
      shown_.offer.after_kong && shown_.offer.seat == payer;
  Points total = 0;
  for (Seat from = 0; from < room_.players(); ++from) {
    std::uint16_t& paid = table_.kongs_paid_[payer][from];
    std::uint16_t moved = paid;
    if (!row.Counts(Counted::kKongRefund)) {
      const bool paid_last = follows_kong && ((last.payers >> from) & 1) != 0;
      moved = paid_last ? std::min(paid, last.amount) : 0;
    }
    if (from != payee && !row.Counts(Counted::kLastKongMoney)) continue;
    if (!row.Counts(Counted::kKongRefund)) {
      table_.last_kong_.payers &= ~(1U << from);
    }
    paid -= moved;
    total += moved;
  }
  if (total == 0) return;
  Working working;
  Amount<Points>(0, table_.ledger_.explains() ? &working : nullptr)
      .State({row.name, row.label}, total);
  table_.Pay(payer, payee, total, ReasonFor(row), &working);
}

}  // namespace zimo
