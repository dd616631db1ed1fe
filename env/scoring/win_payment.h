// Who pays what for a win, before base points. The referee, the planner and the
// trainer all ask here.

#ifndef ZIMO_ENV_SCORING_WIN_PAYMENT_H_
#define ZIMO_ENV_SCORING_WIN_PAYMENT_H_

#include <array>

#include "base/bits.h"
#include "env/room.h"
#include "env/rules/compiled_rows.h"
#include "env/rules/share.h"
#include "env/rules/working.h"
#include "env/scoring/bonus_tiles.h"
#include "env/scoring/win.h"
#include "env/tile.h"

namespace zimo {

// The first steps of a win's working: from what it counts to its value.
inline Working ValueWorking(const Rules& rules, int count) {
  Working working;
  Amount<Points> amount(0, &working);
  amount.State({CountsFan(rules) ? "fan" : "value"}, count);
  if (rules.cap > 0) amount.AtMost({"cap"}, rules.cap);
  if (CountsFan(rules)) amount.State({"value"}, ValueOfCount(rules, count));
  return working;
}

// ShareOf for look-ahead, which knows nothing of the win but its value: the
// share of the feeder, or of any seat for a self-draw. `with_dealer` says that
// it or the winner deals.
template <typename Number>
Number UsualShare(const Rules& rules, const CompiledRows& rows, Number value,
                  bool self_draw, bool with_dealer, int streak,
                  const Bonus<Number>& bonus = {}) {
  Facts facts;
  facts[self_draw ? Fact::kSelfDraw : Fact::kDiscard] = 1;
  facts[Fact::kFed] = !self_draw;
  facts[Fact::kDealer] = with_dealer;
  facts[Fact::kStreak] = streak;
  return ShareOf(rules, rows, facts, facts, value, bonus);
}

using FactsBySeat = std::array<Facts, kMaxPlayers>;

// Where the seats stand to one win.
struct WinParties {
  // Sets what these fields say of one seat.
  void Describe(Seat seat, Facts& facts) const {
    facts[Fact::kFed] = seat == feeder;
    facts[Fact::kFedKong] = seat == kong_feeder;
    facts[Fact::kDealer] = seat == dealer;
    facts[Fact::kStreak] = streak;
  }

  Seat winner = 0;
  Seat feeder = kNobody;  // Who gave up the tile; nobody for a self-draw.
  bool robbed = false;
  // For a win on a direct kong's replacement, who fed the kong.
  Seat kong_feeder = kNobody;
  Seat dealer = 0;
  int streak = 1;
  unsigned seats_in = 0;  // One bit for each seat that is not out.
  // All else that is known of each seat, if anything is.
  const FactsBySeat* seats = nullptr;
};

// Calls pay(payer, amount, working) for each payment. Each working goes on from
// `start`; without that, it is null.
template <typename Number, typename Pay>
void SettleWin(const Room& room, const WinParties& parties, Facts win,
               Number value, const Bonus<Number>& bonus, Pay pay,
               const Working* start = nullptr) {
  const Rules& rules = room.rules();
  const bool self_draw = parties.feeder == kNobody;
  win[Fact::kSelfDraw] = self_draw;
  win[Fact::kRobbedKong] = !self_draw && parties.robbed;
  win[Fact::kDiscard] = !self_draw && !parties.robbed;
  win[Fact::kHits] = static_cast<int>(bonus.hits);
  parties.Describe(parties.winner, win);
  Facts payer;
  const auto facts_of = [&](Seat seat) -> const Facts& {
    if (parties.seats != nullptr) return (*parties.seats)[seat];
    parties.Describe(seat, payer);
    return payer;
  };

  const unsigned others = parties.seats_in & ~(1U << parties.winner);
  const CompiledTest* why_liable = nullptr;
  Seat liable = kNobody;
  for (const CompiledTest& row : room.rows().liable) {
    for (int steps = 1; steps < rules.players && liable == kNobody; ++steps) {
      const Seat seat = room.SeatAfter(parties.winner, steps);
      if (((others >> seat) & 1) != 0 && row.test.Passes(win, facts_of(seat))) {
        liable = seat;
        why_liable = &row;
      }
    }
  }

  const bool all_owe =
      self_draw || rules.all_pay || (parties.robbed && rules.robbed_pays_all);
  for (const Seat debtor : SetBits(all_owe ? others : 1U << parties.feeder)) {
    Working steps;
    Working* const working = start == nullptr ? nullptr : &(steps = *start);
    const Number amount = ShareOf(rules, room.rows(), win, facts_of(debtor),
                                  value, bonus, working);
    if (liable != kNobody && liable != debtor) {
      Amount<Number>(amount, working)
          .Become({why_liable->name, why_liable->label}, "seat", debtor,
                  amount);
    }
    pay(liable == kNobody ? debtor : liable, amount, working);
  }
}

}  // namespace zimo

#endif  // ZIMO_ENV_SCORING_WIN_PAYMENT_H_
