// The `zimo._core` module, with the parts of it that keep no state. Requests
// and answers cross as JSON text. python/zimo/_core.pyi gives the types.

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "base/json.h"
#include "base/thread_pool.h"
#include "base/version.h"
#include "env/critic/hidden_inputs.h"
#include "env/notation.h"
#include "env/observation/encoder.h"
#include "env/observation/features.h"
#include "env/observation/layout.h"
#include "env/observation/observation.h"
#include "env/observation/routes.h"
#include "env/query/hand_query_json.h"
#include "env/query/json_fields.h"
#include "env/query/position.h"
#include "env/query/snapshot_json.h"
#include "env/rules/rules_json.h"
#include "env/table/record.h"
#include "env/vector/advantages.h"
#include "env/vector/history_json.h"
#include "python/native/binding.h"

namespace zimo::python {
namespace {

template <StatusOr<Json> (*kAnswer)(const Json&)>
std::string Answer(const std::string& request) {
  return PrintJson(Take(kAnswer(Take(ParseJson(request)))));
}

StatusOr<Layout> LayoutNamed(const std::string& name, int version) {
  if (name == "critic") {
    ZIMO_RETURN_IF_ERROR(CheckCriticVersion(version));
    return HiddenInputsLayout(version);
  }
  const std::map<std::string, Layout> others = {
      {"context", ContextLayout()},
      {"choice", ChoiceLayout()},
      {"hand", HandLayout()},
      {"routes_context", RouteContextLayout()},
      {"routes_choice", RouteChoiceLayout()},
      {"room", RoomSummaryLayout()}};
  if (const auto other = others.find(name); other != others.end()) {
    if (version == 1) return other->second;
    return BadInput("there is no ", name, " version ", version);
  }
  if (name.find('@') == std::string::npos && !FindEncoder(name).ok()) {
    return BadInput(
        "unknown layout ", Quoted(name), "; choose from ",
        Join(Encoders(), ", ", ShortName),
        ", context, choice, hand, routes_context, routes_choice, room, critic");
  }
  ZIMO_ASSIGN_OR_RETURN(const Encoder* encoder, FindEncoder(name, version));
  return encoder->layout;
}

auto Fields(const std::string& name, int version) {
  std::vector<std::tuple<std::string, int, int>> fields;
  for (const LayoutField& field : Take(LayoutNamed(name, version))) {
    fields.emplace_back(field.name, field.offset, field.bytes);
  }
  return fields;
}

Status EncodeSnapshot(const std::string& text, Observation kind,
                      std::uint8_t* row) {
  ZIMO_ASSIGN_OR_RETURN(const Json json, ParseJson(text));
  ZIMO_ASSIGN_OR_RETURN(const Room room, ReadRoom(json));
  ZIMO_ASSIGN_OR_RETURN(const Position position, PositionFromJson(room, json));
  // A host's own list of actions may hold some that no encoder can describe.
  const SeatView view = position.view();
  const bool has_new_tile = view.offered() || view.own().drawn != kNoTile;
  if (view.legal().empty() ||
      (view.legal().Has(Action::Win()) && !has_new_tile)) {
    return BadInput("legal: the seat has not the tiles for these actions");
  }
  EncodeObservation(kind, view, row);
  return Ok();
}

nb::object Encode(const std::vector<std::string>& snapshots,
                  const std::string& observation) {
  const Observation kind = Take(ParseObservation(observation));
  const std::size_t bytes = ObservationBytes(kind);
  std::vector<std::uint8_t> rows(snapshots.size() * bytes);
  {
    const nb::gil_scoped_release released;
    for (std::size_t row = 0; row < snapshots.size(); ++row) {
      Check(EncodeSnapshot(snapshots[row], kind, rows.data() + row * bytes)
                .In(Cat("snapshot ", row)));
    }
  }
  return ToNumpy(std::move(rows), {snapshots.size(), bytes});
}

auto Advantages(const Array<const std::int32_t>& seats,
                const Array<const float>& values,
                const Array<const float>& rewards,
                const Array<const std::uint8_t>& dones,
                const Array<const std::int32_t>& last_seats,
                const Array<const float>& last_values, float gamma,
                float lambda) {
  if (seats.ndim() != 2) Check(BadInput("seats must have two axes"));
  const std::vector<std::size_t> shape = {seats.shape(0), seats.shape(1)};
  std::vector<float> advantages(seats.size());
  std::vector<float> returns(seats.size());
  std::vector<std::uint8_t> valid(seats.size());
  Check(EstimateAdvantages(
      {static_cast<int>(shape[1]), SpanOf(seats), SpanOf(values),
       SpanOf(rewards), SpanOf(dones), SpanOf(last_seats), SpanOf(last_values)},
      {gamma, lambda}, {advantages, returns, valid}));
  return std::tuple(ToNumpy(std::move(advantages), shape),
                    ToNumpy(std::move(returns), shape),
                    ToNumpy(std::move(valid), shape));
}

void BindQueries(nb::module_& module) {
  module.attr("VERSION") = std::string(kVersion);
  module.attr("SEATS") = kMaxPlayers;
  module.attr("NO_ACTION") = Features::kNoAction;
  std::vector<std::string> actions(kMaxActions);
  for (int id = 0; id < kMaxActions; ++id) actions[id] = ActionText(Action(id));
  module.attr("ACTIONS") = actions;
  module.attr("COMMON_ACTIONS") = kActions;

  module.def("advantages", Advantages);
  module.def("available_cores", AvailableCores);
  module.def("encode", Encode);
  module.def("layout", Fields);
  module.def("observation_bytes", [](const std::string& name) {
    return ObservationBytes(Take(ParseObservation(name)));
  });
  module.def("score", Answer<AnswerScore>);
  module.def("hint", Answer<AnswerHint>);
  module.def("replay", Answer<AnswerReplay>);
  module.def("replay_unfinished", [](const std::string& record) {
    return Take(ReplayUnfinished(record));
  });
  module.def("short_rules", [](const std::string& rules) {
    return PrintJson(RulesToShortJson(Take(ParseRules(rules))));
  });
  module.def("players", [](const std::string& rules) -> int {
    return Take(ParseRules(rules)).players;
  });
}

}  // namespace
}  // namespace zimo::python

// NOLINTNEXTLINE: the macro's names are Python's.
NB_MODULE(_core, module) {
  // Python may well exit while an environment is alive.
  nanobind::set_leak_warnings(false);
  zimo::python::BindQueries(module);
  zimo::python::BindAgents(module);
  zimo::python::BindExamples(module);
  zimo::python::BindNetworks(module);
  zimo::python::BindEnvironments(module);
  zimo::python::BindSuits(module);
}
