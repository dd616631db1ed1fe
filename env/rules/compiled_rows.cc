#include "env/rules/compiled_rows.h"

#include <algorithm>
#include <bit>
#include <span>
#include <string>
#include <tuple>
#include <utility>

#include "base/text.h"
#include "env/rules/switch_rows.h"

namespace zimo {
namespace {

using PatternRows = std::span<const PatternRow>;

StatusOr<CompiledPayment> CompilePayment(const PaymentRow& row,
                                         PatternRows patterns) {
  if (row.times == 1 && row.plus == 0 && row.most == 0) {
    return BadInput("it does nothing; give times, plus or most");
  }
  CompiledPayment payment = {row, {}, {}};
  Words tests = row.when;
  if (!row.per.empty()) {
    ZIMO_ASSIGN_OR_RETURN(payment.repeats,
                          FactOf::Parse(row.per, kPaymentScope).In("per"));
    tests.push_back(row.per);
  }
  ZIMO_ASSIGN_OR_RETURN(payment.test,
                        FactTest::Compile(tests, kPaymentScope, patterns));
  return payment;
}

StatusOr<CompiledSettlement> CompileSettlement(const SettlementRow& row) {
  CompiledSettlement out = {row, {}, {}, {}};
  ZIMO_ASSIGN_OR_RETURN(
      out.payers, FactTest::Compile(row.from, kSettlementScope).In("from"));
  ZIMO_ASSIGN_OR_RETURN(out.payees,
                        FactTest::Compile(row.to, kSettlementScope).In("to"));
  ZIMO_ASSIGN_OR_RETURN(
      out.liable_seat,
      FactTest::Compile(row.liable, kSettlementScope).In("liable"));
  for (const std::string& word : row.per) {
    const auto found =
        std::ranges::find(kCountedWords, Lowercase(word), &CountedWord::name);
    if (found == kCountedWords.end()) {
      return BadInput("per: cannot count ", Quoted(word), "; choose from ",
                      Join(kCountedWords, ", ", &CountedWord::name));
    }
    out.counted |= 1U << (found - kCountedWords.begin());
  }
  const bool sum = out.counted >> static_cast<int>(Counted::kBestWait) != 0;
  if (sum && !std::has_single_bit(out.counted)) {
    return BadInput("per: best_wait and kongs' money each need their own row");
  }
  if ((sum || out.counted == 0) &&
      (row.tiles != 0 || row.role != TileRole::kAny || row.by_rank ||
       row.prompt)) {
    return BadInput(
        "tiles, role, by_rank and prompt need a per that counts tiles or "
        "kongs");
  }
  out.moves_kong_money = sum && !out.Counts(Counted::kBestWait);
  out.needs_waits = out.Counts(Counted::kBestWait);
  for (const FactTest* test : {&out.payers, &out.payees, &out.liable_seat}) {
    out.needs_waits |= test->reads().Has(Fact::kReady);
  }
  if (out.moves_kong_money &&
      (row.points != 1 || row.of != Whose::kPayee || !row.liable.empty())) {
    return BadInput(
        "kongs' money moves as it is, without points, of or liable");
  }
  if ((out.Counts(Counted::kLastKongRefund) ||
       out.Counts(Counted::kLastKongMoney)) &&
      row.at != Moment::kWin) {
    return BadInput("the last kong's money can move only at a win");
  }
  return out;
}

template <typename Row, typename Compiled, typename Compile>
Status CompileEach(std::string_view list, const std::vector<Row>& rows,
                   std::vector<Compiled>& out, const Compile& compile) {
  for (const Row& row : rows) {
    StatusOr<Compiled> one = compile(row);
    if (!one.ok()) return one.status().In(Cat(list, ": ", Quoted(row.name)));
    out.push_back(*std::move(one));
  }
  return Ok();
}

FactSet AllRead(const CompiledRows& rows) {
  FactSet reads;
  for (int row = 0; row < std::ssize(rows.patterns.rows()); ++row) {
    reads |= rows.patterns.test(row).reads();
  }
  for (const CompiledTest& row : rows.conditions) reads |= row.test.reads();
  for (const CompiledTest& row : rows.liable) reads |= row.test.reads();
  for (const CompiledPayment& row : rows.payments) reads |= row.test.reads();
  for (const CompiledSettlement& row : rows.settlements) {
    reads |= row.payers.reads();
    reads |= row.payees.reads();
    reads |= row.liable_seat.reads();
    if (row.Counts(Counted::kLastKongRefund) ||
        row.Counts(Counted::kLastKongMoney)) {
      reads.Add(Fact::kAfterKong);
    }
  }
  reads |= rows.ready_when.reads();
  reads |= rows.must_win_when.reads();
  reads |= rows.bonus_when.reads();
  return reads;
}

}  // namespace

StatusOr<CompiledRows> CompiledRows::Compile(const Rules& rules) {
  CompiledRows rows;
  ZIMO_ASSIGN_OR_RETURN(rows.patterns, PatternTable::Compile(rules));
  const PatternRows patterns = rows.patterns.rows();
  const auto test_in = [patterns](FactScope scope) {
    return [=](const TestRow& row) -> StatusOr<CompiledTest> {
      if (row.when.empty()) return BadInput("when: needs a test");
      ZIMO_ASSIGN_OR_RETURN(FactTest test,
                            FactTest::Compile(row.when, scope, patterns));
      return CompiledTest{row, std::move(test)};
    };
  };
  ZIMO_RETURN_IF_ERROR(CompileEach("conditions", rules.conditions,
                                   rows.conditions, test_in(kConditionScope)));
  ZIMO_RETURN_IF_ERROR(CompileEach("liable", LiableRowsOf(rules), rows.liable,
                                   test_in(kPaymentScope)));
  ZIMO_RETURN_IF_ERROR(CompileEach(
      "payments", PaymentRowsOf(rules), rows.payments,
      [=](const PaymentRow& row) { return CompilePayment(row, patterns); }));
  ZIMO_RETURN_IF_ERROR(CompileEach("settlements", SettlementRowsOf(rules),
                                   rows.settlements, CompileSettlement));
  for (const auto& [name, text, scope, test] :
       {std::tuple("ready_when", &rules.ready_when, kReadyScope,
                   &rows.ready_when),
        std::tuple("must_win_when", &rules.must_win_when, kConditionScope,
                   &rows.must_win_when),
        std::tuple("bonus_when", &rules.bonus_when, kPaymentScope,
                   &rows.bonus_when)}) {
    if (text->empty()) continue;
    ZIMO_ASSIGN_OR_RETURN(
        *test, FactTest::Compile({text, 1}, scope, patterns).In(name));
  }
  rows.reads = AllRead(rows);
  return rows;
}

}  // namespace zimo
