// The switches that are special cases of rows, read into those rows. Play knows
// only rows: `dealer_doubles: true` is the payment
//
//   { name: "dealer" when: "dealer or payer.dealer" times: 2 }
//
// Each list has the switches' rows, and then the room's own.

#ifndef ZIMO_ENV_RULES_SWITCH_ROWS_H_
#define ZIMO_ENV_RULES_SWITCH_ROWS_H_

#include <vector>

#include "env/rules/rules.h"

namespace zimo {

// A ladder is the rows of a table whose highest row counts. Zui have none.
std::vector<PatternRow> PatternRowsOf(const Rules& rules);
std::vector<PaymentRow> PaymentRowsOf(const Rules& rules);
std::vector<TestRow> LiableRowsOf(const Rules& rules);
std::vector<SettlementRow> SettlementRowsOf(const Rules& rules);

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_SWITCH_ROWS_H_
