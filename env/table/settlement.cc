// How a hand ends: who pays whom, and who deals next.

#include <algorithm>
#include <bit>

#include "base/bits.h"
#include "env/scoring/bonus_tiles.h"
#include "env/scoring/jing_points.h"
#include "env/scoring/scorer.h"
#include "env/scoring/win_payment.h"
#include "env/table/table.h"

namespace zimo {

void Table::Finish() {
  legal_ = {};
  for (const Seat winner : SetBits(outcome_.winners)) PayWin(winner);
  if (room_->rules().jing) PayJing(public_.indicator, PaidFor::kJing);
  outcome_.next = NextDealership();
}

void Table::PayWin(Seat winner) {
  const Rules& rules = room_->rules();
  const Points value = ScoreWin(*room_, WinOf(winner)).value;
  const int hits = BonusHits(*room_, bonus_tiles(), public_.dealer, winner);
  for (Seat payer = 0; payer < rules.players; ++payer) {
    if (outcome_.self_draw ? payer == winner : payer != outcome_.payer) {
      continue;
    }
    const bool with_dealer =
        payer == public_.dealer || winner == public_.dealer;
    const Points amount = WinPayment(rules, value, outcome_.self_draw,
                                     with_dealer, public_.streak);
    ledger_.Pay(payer, winner, amount * (1 + hits), PaidFor::kWin);
  }
}

void Table::PayJing(Tile indicator, PaidFor reason) {
  const JingPoints& values = room_->rules().jing_points;
  const Offer offer = public_.offer;
  // A tile that was won on is still in a river, unless it was for a pung.
  Seat loser = kNobody;
  if (offer.tile != kNoTile) loser = offer.robbing ? kong_feeder_ : offer.seat;

  std::array<int, kMaxPlayers> points = {};
  for (Seat seat = 0; seat < room_->players(); ++seat) {
    const TileBag held = private_[seat].tiles + public_.melds[seat].Tiles();
    const auto copies = [&](Tile tile) {
      const int won =
          tile == offer.tile ? outcome_.Won(seat) - (seat == loser) : 0;
      return held.Count(tile) + public_.rivers.Counts(seat)[tile] + won;
    };
    points[seat] = values.main * copies(indicator) +
                   values.second * copies(room_->NextKind(indicator));
  }
  points = CollectedJingPoints(values, points);
  for (Seat seat = 0; seat < room_->players(); ++seat) {
    ledger_.CollectFromAll(seat, points[seat], reason);
  }
}

Dealership Table::NextDealership() const {
  const Rules& rules = room_->rules();
  if (rules.next_dealer == NextDealer::kWinner) {
    if (outcome_.drawn()) return {last_to_draw_};
    if (!std::has_single_bit(outcome_.winners)) return {outcome_.payer};
    return {static_cast<Seat>(std::countr_zero(outcome_.winners))};
  }
  const bool stays = (outcome_.drawn() || outcome_.Won(public_.dealer)) &&
                     !(rules.follow_loses_deal && public_.dealer_followed);
  if (!stays) return {room_->SeatAfter(public_.dealer)};
  return {public_.dealer, std::min(public_.streak + 1, kMaxStreak)};
}

}  // namespace zimo
