// How calls change the facts of a seat, for a win that is only planned.

#ifndef ZIMO_ENV_ROUTES_SEAT_CALLS_H_
#define ZIMO_ENV_ROUTES_SEAT_CALLS_H_

#include <array>
#include <cstdint>

#include "base/small_vector.h"
#include "env/rules/facts.h"
#include "env/rules/rules.h"

namespace zimo {

enum class MeldCall : std::uint8_t {
  kPung,
  kChow,
  kDirectKong,
  kConcealedKong,
  kAddedKong,  // It alone makes no new meld.
};

// Those that make a new meld, and that the rules allow some seat.
SmallVector<MeldCall, 4> NewMeldCalls(const Rules& rules);

bool MayCall(const Rules& rules, const Facts& seat, MeldCall call);

// Facts of a hand, of which a seat's melds alone may make sure of some.
inline constexpr std::array kMeldedFacts = {
    Fact::kHonours,       Fact::kSuitCount,       Fact::kDragonTriplets,
    Fact::kWindTriplets,  Fact::kSeatWindTriplet, Fact::kRoundWindTriplet,
    Fact::kMarkedTriplets};

// The facts of a seat that has nothing to set it apart, and of one more call.
Facts UsualSeat();
Facts AfterCall(Facts seat, MeldCall call);

}  // namespace zimo

#endif  // ZIMO_ENV_ROUTES_SEAT_CALLS_H_
