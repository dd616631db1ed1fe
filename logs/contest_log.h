// The text form of the Botzone contest's data set, which has a line for each
// event of a hand of Chinese Official:
//
//   Match 61602cb4
//   Wind 1
//   Player 0 Deal T8 B7 T1 ...
//   Player 0 Draw J3
//   Player 2 Peng J3 Ignore Player 1 Hu J3
//   Fan 9 ...
//   Score -8 33 -17 -8

#ifndef ZIMO_LOGS_CONTEST_LOG_H_
#define ZIMO_LOGS_CONTEST_LOG_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "base/status.h"
#include "logs/log.h"

namespace zimo {

inline constexpr std::size_t kMostContestLogBytes = 1 << 16;

// Whether a line is the first of a hand.
bool OpensContestLog(std::string_view line);

struct ContestLog {
  std::string id;
  Log log;
};

// `text` is all of one hand's lines.
StatusOr<ContestLog> ReadContestLog(std::string_view text);

}  // namespace zimo

#endif  // ZIMO_LOGS_CONTEST_LOG_H_
