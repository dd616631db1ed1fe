// Botzone's ways of talking to a bot. The first input has the hand so far: in
// simple interaction a count n and then n requests with the responses between
// them, a line each, and otherwise one line of JSON. After each response comes
// a line that asks to be kept running, and then each new request comes alone.

#ifndef ZIMO_SDK_BOTZONE_INTERACTION_H_
#define ZIMO_SDK_BOTZONE_INTERACTION_H_

#include <cstdint>
#include <istream>
#include <ostream>

#include "agents/agent.h"
#include "base/status.h"
#include "env/room.h"

namespace zimo {

// Until the input ends.
Status PlayOnBotzone(const Room& room, const Agent& agent, std::uint64_t seed,
                     std::istream& in, std::ostream& out);

}  // namespace zimo

#endif  // ZIMO_SDK_BOTZONE_INTERACTION_H_
