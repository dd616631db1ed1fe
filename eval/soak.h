// Plays a great many hands, checks the invariants in each, and counts what
// happened, so that an action or a scoring item that cannot be reached shows.
//
//   ZIMO_ASSIGN_OR_RETURN(const Tally tally, Soak(family, {.hands = 100000}));
//   const std::vector<std::string> never = tally.Unseen(family);

#ifndef ZIMO_EVAL_SOAK_H_
#define ZIMO_EVAL_SOAK_H_

#include <cstdint>
#include <functional>

#include "base/status.h"
#include "env/rules/room_family.h"
#include "eval/tally.h"

namespace zimo {

struct SoakOptions {
  std::int64_t hands = 0;
  std::uint64_t seed = 0;
  int threads = 1;
  // Called now and then, on the caller's thread, with the hands played so far.
  std::function<void(std::int64_t)> progress = nullptr;
};

// Shares the hands evenly among the family's rooms. In each hand some seats
// play `greedy` and the rest at random. The tally does not depend on the
// threads. A broken invariant is a failure whose message holds the record.
StatusOr<Tally> Soak(const RoomFamily& family, const SoakOptions& options);

}  // namespace zimo

#endif  // ZIMO_EVAL_SOAK_H_
