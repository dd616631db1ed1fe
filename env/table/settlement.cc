// Who pays whom, how a hand ends, and who deals next.

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "base/bits.h"
#include "base/small_vector.h"
#include "env/scoring/bonus_tiles.h"
#include "env/scoring/jing_points.h"
#include "env/scoring/scorer.h"
#include "env/scoring/win_facts.h"
#include "env/scoring/win_payment.h"
#include "env/table/settler.h"
#include "env/table/table.h"
#include "env/view/seat_history.h"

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

// Whose river holds the tile on offer. That of an added kong is in none.
Seat Table::RiverOfOffer() const {
  const Offer offer = public_.offer;
  if (offer.tile == kNoTile) return kNobody;
  return offer.robbing ? kong_feeder_ : offer.seat;
}

void Table::DescribeSeats(const WinParties& parties, FactsBySeat& seats) const {
  const auto melds_fed = [this](Seat feeder, Seat owner) {
    const int steps = room_->StepsBetween(owner, feeder);
    return steps == 0
               ? 0
               : std::ranges::count(public_.melds[owner], steps, &Meld::fed_by);
  };
  for (Seat seat = 0; seat < room_->players(); ++seat) {
    Facts& facts = seats[seat];
    if (room_->has_rare_rules()) {
      SetSeatFacts(private_[seat].melds, SettingOf(*room_, public_, seat),
                   facts);
    }
    parties.Describe(seat, facts);
    if (parties.winner == kNobody) continue;
    facts[Fact::kFedMelds] = melds_fed(seat, parties.winner);
    facts[Fact::kTookMelds] = melds_fed(parties.winner, seat);
    facts[Fact::kHits] = BonusHits(*room_, bonus_tiles(), public_.dealer, seat);
  }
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
  DescribeSeats(parties, seats);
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
  const Offer offer = public_.offer;
  const Seat loser = RiverOfOffer();

  std::array<int, kMaxPlayers> mains = {};
  std::array<int, kMaxPlayers> seconds = {};
  int scorers = 0;
  for (Seat seat = 0; seat < room_->players(); ++seat) {
    const TileBag held = private_[seat].tiles + private_[seat].melds.Tiles();
    const auto copies = [&](Tile tile) {
      const int won =
          tile == offer.tile ? outcome_.Won(seat) - (seat == loser) : 0;
      return held.Count(tile) + public_.rivers.Counts(seat)[tile] + won +
             (private_[seat].face_down == tile);
    };
    mains[seat] = copies(indicator);
    seconds[seat] = copies(room_->NextKind(indicator));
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
                         JingLiabilities(seat, indicator, held, sole), working);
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

// What each feeder of the seat's jing pays in place of each other seat. The
// seat's own jing are taken to have come first.
std::array<Points, kMaxPlayers> Table::JingLiabilities(Seat seat,
                                                       Tile indicator,
                                                       int points_in_all,
                                                       bool sole) const {
  const JingPoints& values = room_->rules().jing_points;
  const auto points_of = [&](Tile tile) {
    if (tile == indicator) return values.main;
    return tile == room_->NextKind(indicator) ? values.second : 0;
  };
  SmallVector<std::pair<Seat, int>, kSetsInHand + 1> claims;
  int nth = 0;
  for (const Meld& meld : public_.melds[seat]) {
    const int points = points_of(ClaimedTile(public_, seat, nth++));
    if (points == 0 || meld.fed_by == 0) continue;
    claims.push_back({room_->SeatAfter(seat, meld.fed_by), points});
  }
  const Offer offer = public_.offer;
  if (outcome_.Won(seat) && points_of(offer.tile) > 0) {
    claims.push_back({offer.seat, points_of(offer.tile)});
  }

  std::array<Points, kMaxPlayers> liable = {};
  int held = points_in_all;
  for (const auto& [feeder, points] : claims) held -= points;
  for (const auto& [feeder, points] : claims) {
    liable[feeder] += SurgedJingPoints(values, held + points) -
                      SurgedJingPoints(values, held) - points;
    held += points;
  }
  if (sole && !claims.empty()) {
    liable[claims[claims.size() - 1].first] +=
        Points{values.sole_multiplier - 1} * SurgedJingPoints(values, held);
  }
  return liable;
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
