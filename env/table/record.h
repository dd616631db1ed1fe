// A whole hand as its deal and its actions. A script for `replay` and a line
// from `simulate` are both records; docs/formats.md lists the fields.

#ifndef ZIMO_ENV_TABLE_RECORD_H_
#define ZIMO_ENV_TABLE_RECORD_H_

#include <vector>

#include "base/json_fwd.h"
#include "base/status.h"
#include "env/action.h"
#include "env/room.h"
#include "env/table/deal.h"
#include "env/table/table.h"

namespace zimo {

inline constexpr int kRecordFormatVersion = 1;

struct Record {
  Deal deal;
  std::vector<Action> actions;
};

// A record's fields but for the actions and the result. Reading leaves `rules`
// to ReadRoom.
StatusOr<Deal> DealFromJson(const Room& room, const Json& json);
Json DealToJson(const Room& room, const Deal& deal);

// Reads everything but `rules`, which ReadRoom reads. The actions must be
// legal, and must finish the hand exactly, unless `complete` is false.
StatusOr<Record> RecordFromJson(const Room& room, const Json& json);

// The table after the record's last action.
inline Table PlayRecord(const Room& room, const Record& record) {
  Table table(room, record.deal);
  for (const Action action : record.actions) table.Apply(action);
  return table;
}

// It adds the result, as below.
Json RecordToJson(const Room& room, const Record& record);

// The scores, each win with its items, each payment, and who deals next. For a
// hand that has not ended, `complete` is false and there is no next dealer.
Json ResultToJson(const Room& room, const Record& record);

// The seat to act and its legal actions.
Json DecisionToJson(const Table& table);

// Referees a record: each decision's seat and legal actions, and the result.
StatusOr<Json> AnswerReplay(const Json& request);

}  // namespace zimo

#endif  // ZIMO_ENV_TABLE_RECORD_H_
