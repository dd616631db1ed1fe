// An endless run of hands at one table, each dealt from its own stream.

#ifndef ZIMO_ENV_TABLE_MATCH_H_
#define ZIMO_ENV_TABLE_MATCH_H_

#include <cstdint>

#include "env/room.h"
#include "env/table/deal.h"

namespace zimo {

// How each hand's dealer and streak are set. Outside matches, a round wind is
// drawn at random.
enum class Dealing : std::uint8_t {
  // By the next-dealer rule, in matches of hands_per_match.
  kMatches,
  // A random dealer, at a streak as rare as in skilled play. Weak play draws so
  // many hands that real streaks would pile up.
  kSampled,
  // Seat 0, at streak 1.
  kFixed,
};

struct HandAddress {
  std::uint64_t seed = 0;
  std::uint64_t table = 0;
  std::uint64_t hand = 0;
};

// `after_last` is the previous hand's Outcome::next. Only kMatches reads it.
Deal DealHand(const Room& room, Dealing dealing, HandAddress address,
              Dealership after_last = {});

}  // namespace zimo

#endif  // ZIMO_ENV_TABLE_MATCH_H_
