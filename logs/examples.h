// A logged hand's decisions, as examples to learn from.

#ifndef ZIMO_LOGS_EXAMPLES_H_
#define ZIMO_LOGS_EXAMPLES_H_

#include <cstddef>
#include <optional>

#include "env/table/table.h"
#include "logs/verdict.h"

namespace zimo {

inline constexpr unsigned kEverySeat = (1U << kMaxPlayers) - 1;

struct Example {
  SeatView view;  // Give it to an encoder. Its legal() is the mask.
  Action action;
  // The log does not tell whether the seat passed or was outbid.
  bool unknown = false;
  // What the seat is paid from now to the hand's end, if the log tells.
  std::optional<Points> points = {};
};

// Calls visit(example) for each decision of `seats`, which has a bit for each.
template <typename Visit>
void ForEachExample(const Room& room, const Verdict& verdict, unsigned seats,
                    Visit visit) {
  const Record& record = verdict.record;
  const Table end = PlayRecord(room, record);

  Table table(room, record.deal);
  for (std::size_t step = 0; step < record.actions.size(); ++step) {
    const Seat seat = table.seat_to_act();
    Example example = {table.view(), record.actions[step],
                       verdict.unknown[step]};
    if (verdict.scores_known) {
      example.points = end.scores()[seat] - table.scores()[seat];
    }
    if (((seats >> seat) & 1) != 0) visit(example);
    table.Apply(record.actions[step]);
  }
}

}  // namespace zimo

#endif  // ZIMO_LOGS_EXAMPLES_H_
