// Rates each player of a file by an agent's judgement of all their decisions. A
// large file takes minutes, so it is done in slices, and the page shows how far
// it has got.

#ifndef ZIMO_WEB_RATINGS_H_
#define ZIMO_WEB_RATINGS_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "agents/agent.h"
#include "base/json_fwd.h"
#include "base/status.h"
#include "logs/log_reader.h"

namespace zimo {

using JudgeMaker =
    std::function<StatusOr<std::unique_ptr<Agent>>(const Rules&)>;

class Ratings {
 public:
  explicit Ratings(std::unique_ptr<LogReader> reader)
      : reader_(std::move(reader)) {}

  // Judges more hands, and at least one. Bad hands are skipped. After an error
  // the ratings lack a hand, and are of no more use.
  Status Advance(const JudgeMaker& make_judge, std::chrono::milliseconds time);

  // `Ratings` in page/api.js.
  Json ToJson() const;

 private:
  // A name from the log, or the seat where it gives none.
  using Player = std::variant<Seat, std::string>;
  struct Tally {
    std::int64_t hands = 0;
    std::int64_t decisions = 0;
    std::int64_t agreements = 0;
    std::int64_t mistakes = 0;
    std::optional<double> lost;
  };

  void Add(const LoggedHand& hand, const Agent& judge);

  std::unique_ptr<LogReader> reader_;  // Null at the file's end.
  std::int64_t hands_read_ = 0;
  std::map<Player, Tally> tallies_;
};

}  // namespace zimo

#endif  // ZIMO_WEB_RATINGS_H_
