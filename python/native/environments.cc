// Binds VectorEnv and SeatedTables. Each writes into NumPy arrays that it
// shares with Python, so the arrays outlive it.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "base/json.h"
#include "env/notation.h"
#include "env/query/snapshot_json.h"
#include "env/rules/rules_json.h"
#include "env/vector/batch_check.h"
#include "env/vector/critic.h"
#include "env/vector/vector_env.h"
#include "python/native/binding.h"
#include "python/native/seated_tables.h"

namespace zimo::python {
namespace {

using Bytes = Array<std::uint8_t>;
// In the order of StepBuffers.
using Arrays = std::tuple<Bytes, Bytes, Array<std::int32_t>, Array<float>,
                          Bytes, Bytes, Array<std::int32_t>>;

StepBuffers BuffersOver(const Arrays& arrays) {
  return std::apply(
      [](const auto&... array) { return StepBuffers{SpanOf(array)...}; },
      arrays);
}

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
                             std::uint64_t first_table) {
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
  return options;
}

template <typename Env>
const Table& TableAt(const Env& env, int index) {
  Check(CheckTableIndex(index, env.size()));
  return env.table(index);
}

// An environment with the arrays that it writes.
template <typename Env>
struct Bound {
  Bound(std::unique_ptr<Env> made, const VectorEnvOptions& options,
        Arrays shared)
      : env(std::move(made), options.threads),
        arrays(std::move(shared)),
        out(BuffersOver(arrays)),
        rooms(options.rooms),
        observation_bytes(ObservationBytes(options.observation)) {
    const std::size_t tables = options.tables;
    if (out.observations.size() != tables * observation_bytes ||
        out.masks.size() != tables * kActions || out.seats.size() != tables ||
        out.rewards.size() != tables * kMaxPlayers ||
        out.dones.size() != tables) {
      Check(BadInput("the arrays do not fit ", tables, " tables"));
    }
  }

  std::string SnapshotAt(int index) {
    return env.With([&](const Env& tables) {
      const Table& table = TableAt(tables, index);
      if (table.done()) Check(BadInput("the hand is over"));
      return PrintJson(
          SnapshotToJson(table.room().rules(), TakeSnapshot(table.view())));
    });
  }

  Exclusive<Env> env;
  Arrays arrays;
  StepBuffers out;
  std::vector<Rules> rooms;
  std::size_t observation_bytes;
  std::vector<std::int32_t> actions;
};
using Vector = Bound<VectorEnv>;
using Seated = Bound<SeatedTables>;

template <typename T>
void StepVector(Vector& self, const Array<const T>& actions) {
  self.env.With([&](VectorEnv& env) {
    CopyActions(SpanOf(actions), self.actions);
    Check(env.Step(self.actions, self.out));
  });
}

void ResetTable(Vector& self, int index, const std::string& wall, int dealer,
                int streak, int jing_roll) {
  self.env.With([&](VectorEnv& env) {
    const Room& room = TableAt(env, index).room();
    if (dealer < 0 || dealer >= room.players()) {
      Check(BadInput("dealer must be from 0 to ", room.players() - 1));
    }
    const std::vector<Tile> tiles = Take(ParseTiles(wall).In("wall"));
    const Dealership dealership = {static_cast<Seat>(dealer), streak};
    Check(env.ResetTable(index,
                         Take(MakeDeal(room, tiles, dealership, jing_roll))));
  });
}

// `agents` has one for each room.
nb::object Decide(Vector& self, const std::vector<SharedAgent>& agents,
                  std::uint64_t seed) {
  if (agents.size() != self.rooms.size()) {
    Check(BadInput("give one agent for each room"));
  }
  std::vector<std::int32_t> actions = self.env.With([&](const VectorEnv& env) {
    std::vector<std::int32_t> chosen(env.size());
    for (int index = 0; index < env.size(); ++index) {
      const Table& table = env.table(index);
      const auto room = std::ranges::find(self.rooms, table.room().rules());
      const Agent& agent = *agents[room - self.rooms.begin()].agent;
      Random random(StreamSeed(seed, index));
      chosen[index] = agent.Decide(table.view(), random).id();
    }
    return chosen;
  });
  const std::size_t tables = actions.size();
  return ToNumpy(std::move(actions), {tables});
}

void BindVector(nb::module_& module) {
  nb::class_<TableState>(module, "TableState",
                         "One table's whole state, from VectorEnv.clone.")
      .def_prop_ro("hand_number", &TableState::hand_number);

  nb::class_<Vector>(module, "Vector")
      .def("__init__",
           [](Vector* self, const VectorEnvOptions& options, Arrays arrays) {
             new (self) Vector(Take(VectorEnv::Create(options)), options,
                               std::move(arrays));
           })
      .def("step", StepVector<std::int32_t>, nb::arg().noconvert())
      .def("step", StepVector<std::int64_t>, nb::arg().noconvert())
      .def("observe",
           [](Vector& self) {
             self.env.With(
                 [&](VectorEnv& env) { Check(env.Observe(self.out)); });
           })
      .def("reset",
           [](Vector& self, std::uint64_t seed) {
             self.env.With([&](VectorEnv& env) { env.Reset(seed); });
           })
      .def("reset_table", ResetTable)
      // A state points to its environment's rules.
      .def(
          "clone",
          [](Vector& self, int index) {
            return self.env.With(
                [&](const VectorEnv& env) { return Take(env.Clone(index)); });
          },
          nb::keep_alive<0, 1>())
      .def("restore",
           [](Vector& self, int index, const TableState& state) {
             self.env.With(
                 [&](VectorEnv& env) { Check(env.Restore(index, state)); });
           })
      .def("snapshot", &Vector::SnapshotAt)
      .def("decide", Decide);
}

nb::object ObserveSeat(Seated& self, int index, int seat) {
  std::vector<std::uint8_t> bytes(self.observation_bytes);
  self.env.With([&](const SeatedTables& tables) {
    if (seat < 0 || seat >= TableAt(tables, index).room().players()) {
      Check(BadInput("there is no seat ", seat));
    }
    tables.Observe(index, seat, bytes.data());
  });
  return ToNumpy(std::move(bytes), {self.observation_bytes});
}

void BindSeated(nb::module_& module) {
  nb::class_<Seated>(module, "Seated")
      .def("__init__",
           [](Seated* self, const VectorEnvOptions& options, Arrays arrays,
              const std::vector<std::optional<SharedAgent>>& seats) {
             SeatedTables::Agents agents;
             agents.reserve(seats.size());
             for (const auto& seat : seats) {
               agents.push_back(seat ? seat->agent : nullptr);
             }
             new (self)
                 Seated(Take(SeatedTables::Create(options, std::move(agents))),
                        options, std::move(arrays));
           })
      .def("seed",
           [](Seated& self, std::uint64_t seed) {
             self.env.With([&](SeatedTables& tables) { tables.Seed(seed); });
           })
      .def("deal",
           [](Seated& self, const Array<const std::uint8_t>& chosen) {
             self.env.With([&](SeatedTables& tables) {
               if (std::cmp_not_equal(chosen.size(), tables.size())) {
                 Check(BadInput("give one flag for each table"));
               }
               tables.Deal(SpanOf(chosen), self.out);
             });
           })
      .def("step",
           [](Seated& self, const Array<const std::int64_t>& actions,
              bool forgive) {
             self.env.With([&](SeatedTables& tables) {
               CopyActions(SpanOf(actions), self.actions);
               Check(tables.Step(self.actions, forgive, self.out));
             });
           })
      .def("observe", ObserveSeat)
      .def("snapshot", &Seated::SnapshotAt);
}

}  // namespace

void BindEnvironments(nb::module_& module) {
  module.attr("MAX_TABLES") = kMaxTables;
  module.attr("MAX_THREADS") = kMaxThreads;
  module.attr("CRITIC_BYTES") = sizeof(CriticInputs);
  nb::class_<VectorEnvOptions>(module, "Options")
      .def(nb::new_(&MakeOptions))
      .def_prop_ro("observation_bytes", [](const VectorEnvOptions& options) {
        return ObservationBytes(options.observation);
      });
  BindVector(module);
  BindSeated(module);
}

}  // namespace zimo::python
