// What the card at a hand's end shows. Beyond a record's result, every step of
// a working has its operation and its unit, and each payment says which win or
// wait it is for.

#ifndef ZIMO_WEB_RESULT_CARD_H_
#define ZIMO_WEB_RESULT_CARD_H_

#include "base/json_fwd.h"
#include "env/room.h"
#include "env/table/record.h"
#include "web/log_gaps.h"

namespace zimo {

// For a finished hand; `Result` in page/api.js lists the fields. A figure that
// depends on one of the `gaps` is null.
Json ResultCardToJson(const Room& room, const Record& record,
                      const LogGaps& gaps = {});

}  // namespace zimo

#endif  // ZIMO_WEB_RESULT_CARD_H_
