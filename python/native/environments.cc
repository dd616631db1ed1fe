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
#include "env/query/field_names.h"
#include "env/query/json_fields.h"
#include "env/query/snapshot_json.h"
#include "env/rules/rules_json.h"
#include "env/vector/batch_check.h"
#include "env/vector/vector_env.h"
#include "python/native/binding.h"
#include "python/native/python_calls.h"
#include "python/native/seated_tables.h"

namespace zimo::python {
namespace {

using Bytes = Array<std::uint8_t>;
// In the order of StepBuffers, up to its `endings`.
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
                             std::uint64_t first_table, int critic_version,
                             bool keep_history) {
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
        observation_bytes(ObservationBytes(options.observation)),
        mask_width(ActionCount(options)) {
    const std::size_t tables = options.tables;
    if (out.observations.size() != tables * observation_bytes ||
        out.masks.size() != tables * mask_width || out.seats.size() != tables ||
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

  std::string RecordAt(int index, bool ended) {
    return env.With([&](const Env& tables) {
      return Take(tables.RecordOf(
          index, ended ? WhichHand::kEnded : WhichHand::kCurrent));
    });
  }

  Exclusive<Env> env;
  Arrays arrays;
  StepBuffers out;
  std::vector<Rules> rooms;
  std::size_t observation_bytes;
  int mask_width;
  std::vector<std::int32_t> actions;
};
using Seated = Bound<SeatedTables>;

struct Vector : Bound<VectorEnv> {
  Vector(const VectorEnvOptions& options, Arrays shared, Bytes ending_bytes)
      : Bound(Take(VectorEnv::Create(options)), options, std::move(shared)),
        endings(std::move(ending_bytes)) {
    out.endings = {reinterpret_cast<Ending*>(endings.data()),
                   endings.size() / sizeof(Ending)};
  }

  Bytes endings;
};

template <typename T>
void StepVector(Vector& self, const Array<const T>& actions) {
  self.env.With([&](VectorEnv& env) {
    CopyActions(SpanOf(actions), self.mask_width, self.actions);
    Check(env.Step(self.actions, self.out));
  });
}

void ResetTable(Vector& self, int index, const std::string& wall, int dealer,
                int streak, int jing_roll, int exchange_to,
                const std::string& round_wind) {
  self.env.With([&](VectorEnv& env) {
    const Room& room = TableAt(env, index).room();
    if (dealer < 0 || dealer >= room.players()) {
      Check(BadInput("dealer must be from 0 to ", room.players() - 1));
    }
    const std::vector<Tile> tiles = Take(ParseTiles(wall).In("wall"));
    const Dealership dealership = {static_cast<Seat>(dealer), streak};
    Check(env.ResetTable(
        index,
        Take(MakeDeal(room, tiles, dealership, jing_roll, exchange_to,
                      Take(ParseTile(round_wind).In("round_wind")) - kEast))));
  });
}

void ResetFromSnapshot(Vector& self, int index, const std::string& text,
                       std::uint64_t seed) {
  self.env.With([&](VectorEnv& env) {
    const Json json = Take(ParseJson(text));
    const Rules& rules = TableAt(env, index).room().rules();
    if (FindFilled(json, "rules") != nullptr &&
        Take(ReadRules(json)) != rules) {
      Check(BadInput("the snapshot has other rules than table ", index,
                     ", which plays ", PrintJson(RulesToShortJson(rules))));
    }
    Check(env.ResetFromSnapshot(index, Take(SnapshotFromJson(json, &rules)),
                                seed));
  });
}

std::vector<std::string> SaveVector(Vector& self) {
  return self.env.With([](const VectorEnv& env) {
    std::vector<std::string> saved(env.size());
    for (int index = 0; index < env.size(); ++index) {
      saved[index] = Take(Take(env.Clone(index)).Save());
    }
    return saved;
  });
}

// `given` is one agent, as it plays in each room.
nb::object Decide(Vector& self, nb::tuple given, std::uint64_t seed) {
  PythonCalls calls(std::move(given));
  const std::span<const Player> players = calls.players();
  if (players.size() != self.rooms.size()) {
    Check(BadInput("give one agent for each room"));
  }
  std::vector<Action> actions;
  calls.Finish(self.env.With([&](const VectorEnv& env) {
    actions.resize(env.size());
    std::vector<SeatView> views;
    views.reserve(env.size());
    for (int index = 0; index < env.size(); ++index) {
      views.push_back(env.table(index).view());
    }
    if (players[0].policy) return players[0].policy(views, actions);
    for (int index = 0; index < env.size(); ++index) {
      const auto room = std::ranges::find(self.rooms, views[index].rules());
      const Agent* agent = players[room - self.rooms.begin()].agent;
      if (agent == nullptr) return BadInput("give one kind of agent");
      Random random(StreamSeed(seed, index));
      actions[index] = agent->Decide(views[index], random);
    }
    return Ok();
  }));
  std::vector<std::int32_t> ids(actions.size());
  std::ranges::transform(actions, ids.begin(), &Action::id);
  return ToNumpy(std::move(ids), {actions.size()});
}

void BindVector(nb::module_& module) {
  nb::class_<TableState>(module, "TableState")
      .def_prop_ro("hand_number", &TableState::hand_number)
      .def("save", [](const TableState& state) { return Take(state.Save()); });

  nb::class_<Vector>(module, "Vector")
      .def(nb::init<const VectorEnvOptions&, Arrays, Bytes>())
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
      .def("reset_from_snapshot", ResetFromSnapshot)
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
      .def("save", SaveVector)
      .def("load",
           [](Vector& self, int index, const std::string& saved) {
             self.env.With([&](VectorEnv& env) {
               Check(env.Restore(index, Take(env.Load(saved))));
             });
           })
      .def("record", &Vector::RecordAt)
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

Status CheckFlagCount(std::size_t flags, const SeatedTables& tables) {
  if (std::cmp_equal(flags, tables.size())) return Ok();
  return BadInput("give one flag for each table");
}

void DealSeated(Seated& self, const Array<const std::uint8_t>& chosen,
                nb::tuple opponents) {
  PythonCalls calls(std::move(opponents));
  calls.Finish(self.env.With([&](SeatedTables& tables) {
    Check(CheckFlagCount(chosen.size(), tables));
    return tables.Deal(SpanOf(chosen), calls.players(), self.out);
  }));
}

void StepSeated(Seated& self, const Array<const std::uint8_t>& chosen,
                const Array<const std::int64_t>& actions, bool forgive,
                nb::tuple opponents) {
  PythonCalls calls(std::move(opponents));
  calls.Finish(self.env.With([&](SeatedTables& tables) {
    Check(CheckFlagCount(chosen.size(), tables));
    CopyActions(SpanOf(actions), self.mask_width, self.actions);
    return tables.Step(SpanOf(chosen), self.actions, forgive, calls.players(),
                       self.out);
  }));
}

std::vector<std::string> SaveSeated(Seated& self) {
  return self.env.With([](const SeatedTables& tables) {
    std::vector<std::string> saved(tables.size());
    for (int index = 0; index < tables.size(); ++index) {
      saved[index] = tables.Save(index);
    }
    return saved;
  });
}

void LoadSeated(Seated& self, const std::vector<std::string>& saved) {
  self.env.With([&](SeatedTables& tables) {
    if (std::ssize(saved) != tables.size()) {
      Check(
          BadInput("it holds ", saved.size(), " tables, not ", tables.size()));
    }
    for (int index = 0; index < tables.size(); ++index) {
      Check(tables.Load(index, saved[index], self.out));
    }
  });
}

void BindSeated(nb::module_& module) {
  nb::class_<Seated>(module, "Seated")
      .def("__init__",
           [](Seated* self, const VectorEnvOptions& options, Arrays arrays,
              const SeatedTables::Seating& seating) {
             new (self) Seated(Take(SeatedTables::Create(options, seating)),
                               options, std::move(arrays));
           })
      .def("seed",
           [](Seated& self, std::uint64_t seed) {
             self.env.With([&](SeatedTables& tables) { tables.Seed(seed); });
           })
      .def("mark",
           [](Seated& self) {
             self.env.With([](SeatedTables& tables) { tables.Mark(); });
           })
      .def(
          "undo",
          [](Seated& self) {
            self.env.With([&](SeatedTables& tables) { tables.Undo(self.out); });
          })
      .def("deal", DealSeated)
      .def("step", StepSeated)
      .def("observe", ObserveSeat)
      .def("save", SaveSeated)
      .def("load", LoadSeated)
      .def("record", &Seated::RecordAt)
      .def("snapshot", &Seated::SnapshotAt);
}

}  // namespace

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
  BindVector(module);
  BindSeated(module);
}

}  // namespace zimo::python
