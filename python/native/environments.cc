// Binds what VectorEnv and SeatedTables share.

#include "python/native/environments.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "env/rules/rules_json.h"

namespace zimo::python {
namespace {

StatusOr<Dealing> ParseDealing(const std::string& name) {
  if (name == "matches") return Dealing::kMatches;
  if (name == "sampled") return Dealing::kSampled;
  if (name == "fixed") return Dealing::kFixed;
  return BadInput("unknown dealing ", Quoted(name),
                  "; choose from matches, sampled, fixed");
}

VectorEnvOptions MakeOptions(const std::vector<std::string>& rooms, int tables,
                             int threads, std::uint64_t seed,
                             const std::string& observation,
                             const std::string& dealing,
                             std::uint64_t first_table, int critic_version,
                             bool keep_history,
                             const std::vector<std::string>& more_observations,
                             bool skip_forced, bool halves) {
  VectorEnvOptions options;
  for (const std::string& rules : rooms) {
    options.rooms.push_back(Take(ParseRules(rules)));
  }
  options.tables = tables;
  options.threads = threads;
  options.seed = seed;
  options.observation = Take(ParseObservation(observation));
  options.dealing = Take(ParseDealing(dealing));
  options.first_table = first_table;
  options.critic_version = critic_version;
  options.keep_history = keep_history;
  for (const std::string& name : more_observations) {
    options.more_observations.push_back(Take(ParseObservation(name)));
  }
  options.skip_forced = skip_forced;
  options.halves = halves;
  Check(CheckOptions(options));
  return options;
}

}  // namespace

Buffers::Buffers(Arrays given, Bytes ending_bytes,
                 std::vector<Bytes> more_given)
    : arrays(std::move(given)),
      endings(std::move(ending_bytes)),
      more(std::move(more_given)),
      out(std::apply(
          [](const auto&... array) { return StepBuffers{SpanOf(array)...}; },
          arrays)) {
  out.endings = {reinterpret_cast<Ending*>(endings.data()),
                 endings.size() / sizeof(Ending)};
  for (std::size_t i = 0; i < more.size(); ++i) {
    out.more_observations.at(i) = SpanOf(more[i]);
  }
}

void BindEnvironments(nb::module_& module) {
  module.attr("MAX_TABLES") = kMaxTables;
  module.attr("MAX_THREADS") = kMaxThreads;
  nb::class_<VectorEnvOptions>(module, "Options")
      .def(nb::new_(&MakeOptions))
      .def_prop_ro(
          "actions",
          [](const VectorEnvOptions& options) { return ActionCount(options); })
      .def_prop_ro("critic_bytes", [](const VectorEnvOptions& options) {
        return CriticBytes(options.critic_version);
      });
  // Converting would make a copy, which the caller would never see written.
  nb::class_<Buffers>(module, "Buffers")
      .def(nb::init<Arrays, Bytes, std::vector<Bytes>>(), nb::arg().noconvert(),
           nb::arg().noconvert(), nb::arg().noconvert());
  BindVector(module);
  BindSeated(module);
}

}  // namespace zimo::python
