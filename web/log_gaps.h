// What a server's log does not say. The referee plays a log on a rebuilt wall,
// whose gaps it fills at random, so the page must be told what not to believe.

#ifndef ZIMO_WEB_LOG_GAPS_H_
#define ZIMO_WEB_LOG_GAPS_H_

#include "env/rules/rules.h"
#include "env/table/table.h"
#include "logs/log.h"

namespace zimo {

// A record, or a hand in play, has none.
struct LogGaps {
  static LogGaps Of(const Rules& rules, const Log& log) {
    return {
        .bonus_tiles = !log.bonus_tiles || log.bonus_tiles->empty(),
        .lower_indicator = rules.lower_jing && log.lower_indicator == kNoTile,
        .jing_roll = log.jing_roll == 0};
  }

  // Whether a win now would turn over tiles that the log lacks.
  bool HideBonusTiles(const Table& table) const {
    return bonus_tiles && !table.bonus_tiles().empty();
  }

  // Whether anything paid so far depended on a tile that the log lacks.
  bool HideScores(const Table& table) const {
    return lower_indicator ||
           (HideBonusTiles(table) && !table.outcome().drawn());
  }

  bool bonus_tiles = false;
  bool lower_indicator = false;
  bool jing_roll = false;
};

}  // namespace zimo

#endif  // ZIMO_WEB_LOG_GAPS_H_
