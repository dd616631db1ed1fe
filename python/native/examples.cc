// Binds a refereed hand's decisions, for zimo.logs.

#include "logs/examples.h"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "base/json.h"
#include "env/notation.h"
#include "env/observation/observation.h"
#include "env/query/json_fields.h"
#include "python/native/binding.h"

namespace zimo::python {
namespace {

Verdict VerdictOf(const Room& room, const Json& record,
                  const std::vector<std::size_t>& unknown) {
  Verdict verdict = {.record = {Take(DealFromJson(room, record)), {}}};
  Table table(room, verdict.record.deal);
  for (const std::string& text : JsonFields(record).Strings("actions")) {
    const Action action = Take(ParseAction(text));
    if (!table.legal().Has(action)) {
      Check(BadInput(Quoted(text), " is illegal"));
    }
    table.Apply(verdict.record.actions.emplace_back(action));
  }
  verdict.unknown.resize(verdict.record.actions.size());
  for (const std::size_t step : unknown) verdict.unknown.at(step) = true;
  return verdict;
}

// The arrays of a zimo.logs.Decisions, from a line of `zimo audit --records`.
auto Examples(const std::string& record_text,
              const std::vector<std::size_t>& unknown, bool scores_known,
              unsigned seats, const std::string& observation) {
  const Json record = Take(ParseJson(record_text));
  const Room room = Take(ReadRoom(record));
  Verdict verdict = VerdictOf(room, record, unknown);
  verdict.scores_known = scores_known;
  const Observation kind = Take(ParseObservation(observation));
  const std::size_t bytes = ObservationBytes(kind);
  const std::size_t width = room.actions();

  const std::size_t most = verdict.record.actions.size();
  std::vector<std::uint8_t> rows(most * bytes);
  std::vector<std::uint8_t> masks(most * width);
  std::vector<std::int64_t> actions;
  std::vector<std::int32_t> deciders;
  std::vector<float> returns;
  ForEachExample(room, verdict, seats, [&](const Example& example) {
    EncodeObservation(kind, example.view, rows.data() + actions.size() * bytes);
    example.view.legal().WriteMask(&masks[actions.size() * width],
                                   room.actions());
    actions.push_back(example.unknown ? -1 : example.action.id());
    deciders.push_back(example.view.seat());
    returns.push_back(example.points ? static_cast<float>(*example.points)
                                     : NAN);
  });
  const std::size_t count = actions.size();
  return std::tuple(ToNumpy(std::move(rows), {count, bytes}),
                    ToNumpy(std::move(masks), {count, width}),
                    ToNumpy(std::move(actions), {count}),
                    ToNumpy(std::move(deciders), {count}),
                    ToNumpy(std::move(returns), {count}));
}

}  // namespace

void BindExamples(nb::module_& module) { module.def("examples", Examples); }

}  // namespace zimo::python
