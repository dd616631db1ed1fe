#include "env/table/table_in_play.h"

#include <cstddef>

#include "base/wide_code.h"

namespace zimo {

void AnswerEach(std::span<TableInPlay> tables,
                std::span<const std::int32_t> actions, bool prefetch) {
  // Far enough ahead to hide memory's delay.
  constexpr std::size_t kAhead = 2;
  RunWidest([tables, actions, prefetched = prefetch ? tables.size() : 0] {
    const bool with_notes = tables[0].table.room().has_rare_rules();
    for (std::size_t index = 0; index < actions.size(); ++index) {
      if (index + kAhead < prefetched) {
        __builtin_prefetch(&tables[index + kAhead]);
        tables[index + kAhead].table.Prefetch(with_notes);
      }
      tables[index].Answer(Action(actions[index]));
    }
  });
}

}  // namespace zimo
