#include "env/routes/seat_calls.h"

#include "env/meld.h"

namespace zimo {
namespace {

bool Allows(const Rules& rules, MeldCall call) {
  switch (call) {
    case MeldCall::kPung:
      return rules.pung;
    case MeldCall::kChow:
      return rules.chow;
    // Or a pung, and then an added kong.
    case MeldCall::kDirectKong:
      return rules.direct_kong || rules.added_kong;
    case MeldCall::kConcealedKong:
      return rules.concealed_kong;
    case MeldCall::kAddedKong:
      return rules.added_kong;
  }
  return false;
}

}  // namespace

SmallVector<MeldCall, 4> NewMeldCalls(const Rules& rules) {
  using enum MeldCall;
  SmallVector<MeldCall, 4> calls;
  for (const MeldCall call : {kPung, kChow, kDirectKong, kConcealedKong}) {
    if (Allows(rules, call)) calls.push_back(call);
  }
  return calls;
}

bool MayCall(const Rules& rules, const Facts& seat, MeldCall call) {
  using enum Fact;
  if (!Allows(rules, call)) return false;
  if (call == MeldCall::kAddedKong) {
    return seat[kMelds] > seat[kChows] + seat[kKongs];
  }
  return seat[kMelds] < kSetsInHand &&
         (call > MeldCall::kChow || seat[kDeclared] == 0) &&
         (call != MeldCall::kChow || seat[kChows] < rules.most_chows);
}

Facts UsualSeat() {
  Facts seat;
  seat[Fact::kNoOpenMeld] = seat[Fact::kStreak] = 1;
  return seat;
}

Facts AfterCall(Facts seat, MeldCall call) {
  using enum Fact;
  seat[kKongs] += call >= MeldCall::kDirectKong;
  if (call == MeldCall::kAddedKong) return seat;
  ++seat[kMelds];
  ++seat[call == MeldCall::kConcealedKong ? kConcealedKongs : kOpenMelds];
  seat[kChows] += call == MeldCall::kChow;
  seat[kNoOpenMeld] = seat[kOpenMelds] == 0;
  return seat;
}

}  // namespace zimo
