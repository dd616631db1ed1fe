// Who pays whom, how a hand ends, and who deals next.

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "base/bits.h"
#include "env/scoring/bonus_tiles.h"
#include "env/scoring/jing_points.h"
#include "env/scoring/scorer.h"
#include "env/scoring/win_payment.h"
#include "env/table/settler.h"
#include "env/table/table.h"
#include "env/view/parties.h"

namespace zimo {

[[gnu::noinline]] void Table::Finish() {
  const Rules& rules = room_->rules();
  legal_ = {};
  public_.phase = Phase::kOver;
  const bool wall_ended =
      rules.after_win == AfterWin::kEnd
          ? outcome_.drawn()
          : std::popcount(public_.SeatsIn(rules.players)) > 1;
  Settler(*this).Settle({outcome_.drawn() ? Moment::kDraw : Moment::kEnd,
                         wall_ended ? Moment::kWallEnd : Moment::kEnd,
                         Moment::kEnd});
  if (rules.jing) PayJing(public_.indicator, PaidFor::kJing);
  outcome_.next = NextDealership();
}

// With purses, nothing is paid to a seat that is broke, or beyond what the
// payer has.
void Table::Pay(Seat from, Seat to, Points amount, PaidFor reason,
                const Working* working) {
  if (room_->rules().purse == 0) {
    return ledger_.Pay(from, to, amount, reason, working);
  }
  if (public_.states[to] == SeatState::kBroke) return;
  int& purse = public_.notes[from].purse;
  Working steps;
  if (ledger_.explains() && working != nullptr) steps = *working;
  Amount<Points> paid(amount, ledger_.explains() ? &steps : nullptr);
  if (working == nullptr) paid.State({PaidForName(reason)}, amount);
  paid.AtMost({"purse"}, purse);
  purse -= static_cast<int>(paid.total());
  public_.notes[to].purse += static_cast<int>(paid.total());
  if (purse == 0) public_.states[from] = SeatState::kBroke;
  ledger_.Pay(from, to, paid.total(), reason, &steps);
}

// Where purses can run dry, the order of payments matters, and is that of play.
Seat Table::NthPaid(Seat after, int nth) const {
  return room_->rules().purse > 0 ? room_->SeatAfter(after, nth + 1) : nth;
}

Reckoning Table::ReckonNow() const {
  Reckoning reckoning = {.winners = claimants_};
  if (const Offer offer = public_.offer; offer.tile != kNoTile) {
    reckoning.river_of_offer = offer.robbing ? kong_feeder_ : offer.seat;
  }
  // A room's bonus tiles are turned over too, but have no such role.
  if (room_->rules().turn_after_win && !bonus_tiles().empty() &&
      !outcome_.drawn()) {
    reckoning.turned = bonus_tiles()[0];
  }
  return reckoning;
}

WinParties Table::PartiesTo(Seat winner, Seat feeder) const {
  return {.winner = winner,
          .feeder = feeder,
          .robbed = public_.offer.robbing,
          .kong_feeder = last_kong_.just_made ? last_kong_.feeder : kNobody,
          .dealer = public_.dealer,
          .streak = public_.streak,
          .seats_in = public_.SeatsIn(room_->players())};
}

void Table::PayWin(Seat winner) {
  const Rules& rules = room_->rules();
  const Win win = WinOf(winner);
  const Score score = ScoreWin(*room_, win);
  const int hits = BonusHits(*room_, bonus_tiles(), public_.dealer, winner);
  const Working start =
      ledger_.explains() ? ValueWorking(rules, score.count) : Working();
  WinParties parties =
      PartiesTo(winner, win.way.self_draw ? kNobody : public_.offer.seat);
  FactsBySeat seats;
  DescribeSeats(*room_, public_, parties, bonus_tiles(), seats);
  parties.seats = &seats;
  SettleWin<Points>(
      *room_, parties, score.facts, score.value, BonusOf<Points>(rules, hits),
      [&](Seat payer, Points amount, const Working* working) {
        Pay(payer, winner, amount, PaidFor::kWin, working);
      },
      ledger_.explains() ? &start : nullptr);
}

void Table::PayKong(Seat maker, bool added) {
  const Rules& rules = room_->rules();
  const KongPayments& pay = rules.kong_payments;
  const bool direct = kong_feeder_ != kNobody;
  int amount = direct ? pay.direct : added ? pay.added : pay.concealed;
  if (added && !kong_is_prompt_ && !rules.late_kong_pays) amount = 0;
  const unsigned payers = direct
                              ? 1U << kong_feeder_
                              : public_.SeatsIn(rules.players) & ~(1U << maker);
  last_kong_ = {static_cast<std::uint16_t>(amount),
                static_cast<std::uint8_t>(payers), kong_feeder_};

  Working working;
  Amount<Points>(0, ledger_.explains() ? &working : nullptr)
      .State({direct  ? "direct_kong"
              : added ? "added_kong"
                      : "concealed_kong"},
             amount);
  for (const Seat payer : SetBits(payers)) {
    kongs_paid_[maker][payer] +=
        rules.purse > 0 ? std::min(amount, public_.notes[payer].purse) : amount;
    Pay(payer, maker, amount, PaidFor::kKong, &working);
  }
}

void Table::PayJing(Tile indicator, PaidFor reason) {
  const JingPoints& values = room_->rules().jing_points;
  const Reckoning reckoning = ReckonNow();

  std::array<int, kMaxPlayers> mains = {};
  std::array<int, kMaxPlayers> seconds = {};
  int scorers = 0;
  for (Seat seat = 0; seat < room_->players(); ++seat) {
    mains[seat] = reckoning.CopiesOwned(ViewOf(seat), indicator);
    seconds[seat] =
        reckoning.CopiesOwned(ViewOf(seat), room_->NextKind(indicator));
    scorers += values.main * mains[seat] + values.second * seconds[seat] > 0;
  }
  const bool sole = scorers == 1;
  for (Seat seat = 0; seat < room_->players(); ++seat) {
    const int held = values.main * mains[seat] + values.second * seconds[seat];
    if (held == 0) continue;
    Working steps;
    Working* const working = ledger_.explains() ? &steps : nullptr;
    const Points each =
        JingPayment(values, mains[seat], seconds[seat], sole, working);
    if (values.feeder_pays_surge && reason == PaidFor::kJing) {
      PayJingWithFeeders(seat, each,
                         reckoning.JingLiabilities(ViewOf(seat), held, sole),
                         working);
      continue;
    }
    for (Seat payer = 0; payer < room_->players(); ++payer) {
      if (payer != seat) Pay(payer, seat, each, reason, working);
    }
  }
}

void Table::PayJingWithFeeders(Seat seat, Points each,
                               const std::array<Points, kMaxPlayers>& liable,
                               const Working* start) {
  const Points shifted =
      std::accumulate(liable.begin(), liable.end(), Points{0});
  for (Seat payer = 0; payer < room_->players(); ++payer) {
    if (payer == seat) continue;
    Working steps;
    Working* const working = start == nullptr ? nullptr : &(steps = *start);
    Amount<Points> amount(each, working);
    amount.Plus(
        {"feeder_pays_surge"},
        static_cast<int>(liable[payer] * (room_->players() - 1) - shifted));
    Pay(payer, seat, amount.total(), PaidFor::kJing, working);
  }
}

Dealership Table::NextDealership() const {
  const Rules& rules = room_->rules();
  const Dealership again = {public_.dealer,
                            std::min(public_.streak + 1, kMaxStreak)};
  if (rules.next_dealer == NextDealer::kInTurn) {
    return {room_->SeatAfter(public_.dealer)};
  }
  if (rules.next_dealer != NextDealer::kRotate) {
    Seat next = std::countr_zero(outcome_.first_winners);
    if (outcome_.drawn()) {
      next = rules.next_dealer == NextDealer::kWinner ? last_to_draw_
                                                      : public_.dealer;
    } else if (!std::has_single_bit(outcome_.first_winners)) {
      next = outcome_.payer;
    }
    return next == public_.dealer && room_->has_streaks() ? again
                                                          : Dealership{next};
  }
  const bool any_kong =
      std::ranges::any_of(public_.melds, [](const Melds& melds) {
        return std::ranges::any_of(melds, &Meld::IsKong);
      });
  const bool stays = (outcome_.drawn() ? !(rules.kong_passes_deal && any_kong)
                                       : outcome_.Won(public_.dealer)) &&
                     !(rules.follow_loses_deal && public_.dealer_followed);
  return stays ? again : Dealership{room_->SeatAfter(public_.dealer)};
}

}  // namespace zimo
