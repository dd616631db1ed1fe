// All of a room's tests and rows, compiled once so that play reads no text.

#ifndef ZIMO_ENV_RULES_COMPILED_ROWS_H_
#define ZIMO_ENV_RULES_COMPILED_ROWS_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/status.h"
#include "env/rules/fact_test.h"
#include "env/rules/pattern_table.h"
#include "env/rules/rules.h"

namespace zimo {

// What a settlement can count. The last four are sums of points, and each
// stands alone in its row.
enum class Counted : std::uint8_t {
  kTile,
  kShownTile,
  kFirstDiscard,
  kFirstClaim,
  kConcealedKong,
  kAddedKong,
  kDirectKong,
  kFedKong,
  kBestWait,
  kKongRefund,
  kLastKongRefund,
  kLastKongMoney,
};

struct CountedWord {
  std::string_view name;
  std::string_view meaning;
};
// In the order of Counted.
// clang-format off
inline constexpr auto kCountedWords = std::to_array<CountedWord>({
  {"tile", "Each tile that the seat holds, has melded, has won on or has in its river."},
  {"shown_tile", "Each in its melds or its river."},
  {"first_discard", "Each in its river that was the first of its kind to be discarded (冲锋鸡)."},
  {"first_claim", "Each such first discard that it melded from the other seat of the payment (责任鸡)."},
  {"concealed_kong", "Each concealed kong."},
  {"added_kong", "Each added kong."},
  {"direct_kong", "Each direct kong."},
  {"fed_kong", "Each direct kong that the other seat of the payment fed."},
  {"best_wait", "The value of its dearest wait, as on a plain discard (查叫)."},
  {"kong_refund", "All that the payer has had from the payee by kong_payments (退税)."},
  {"last_kong_refund", "The same for the one kong that the winning tile followed."},
  {"last_kong_money", "All that this kong was paid, which goes to the first payee (呼叫转移)."},
});
// clang-format on

// A row as it is written, with its tests.
struct CompiledTest : TestRow {
  FactTest test;
};

struct CompiledPayment : PaymentRow {
  FactTest test;
  std::optional<FactOf> repeats;
};

struct CompiledSettlement : SettlementRow {
  bool Counts(Counted what) const {
    return ((counted >> static_cast<int>(what)) & 1) != 0;
  }

  FactTest payers;
  FactTest payees;
  FactTest liable_seat;
  unsigned counted = 0;  // One bit for each Counted.
  bool moves_kong_money = false;
  bool needs_waits = false;
};

struct CompiledRows {
  // Fails, naming the row, on words that it cannot read or that contradict.
  static StatusOr<CompiledRows> Compile(const Rules& rules);

  PatternTable patterns;
  std::vector<CompiledTest> conditions;
  std::vector<CompiledPayment> payments;
  std::vector<CompiledTest> liable;
  std::vector<CompiledSettlement> settlements;
  FactTest ready_when;
  FactTest must_win_when;
  FactTest bonus_when;

  FactSet reads;  // In any of them.
};

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_COMPILED_ROWS_H_
