#include "env/table/match.h"

namespace zimo {
namespace {

// About how often a dealer wins or the hand is drawn.
constexpr float kChanceToStay = 0.35F;

Dealership SampleDealership(const Room& room, Random& random) {
  Dealership dealership = {static_cast<Seat>(random.Below(room.players()))};
  if (!room.has_streaks()) return dealership;
  while (dealership.streak < room.rules().hands_per_match &&
         random.Uniform() < kChanceToStay) {
    ++dealership.streak;
  }
  return dealership;
}

}  // namespace

Deal DealHand(const Room& room, Dealing dealing, HandAddress address,
              Dealership after_last) {
  Random random = HandStream(address.seed, address.table, address.hand);
  Deal deal = ShuffleDeal(room, random);
  if (dealing == Dealing::kSampled) {
    deal.dealership = SampleDealership(room, random);
  } else if (dealing == Dealing::kMatches) {
    deal.dealership = after_last;
    if (address.hand % room.rules().hands_per_match == 0) {
      ChooseFirstDealer(room, random, deal);
    }
  }
  if (const Rules& rules = room.rules(); rules.round_winds) {
    constexpr int kWinds = 4;
    const int hands = rules.hands_per_match;
    deal.round_wind = static_cast<int>(
        dealing == Dealing::kMatches ? address.hand % hands * kWinds / hands
                                     : random.Below(kWinds));
  }
  return deal;
}

}  // namespace zimo
