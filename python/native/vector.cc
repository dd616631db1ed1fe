// Binds VectorEnv.

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "env/notation.h"
#include "env/query/field_names.h"
#include "env/query/json_fields.h"
#include "env/rules/rules_json.h"
#include "python/native/environments.h"
#include "python/native/python_calls.h"

namespace zimo::python {
namespace {

using Indices = Array<const std::int32_t>;

struct Vector {
  explicit Vector(const VectorEnvOptions& options)
      : env(Take(VectorEnv::Create(options)),
            options.threads > 1 || options.halves),
        rooms(options.rooms),
        mask_width(ActionCount(options)) {}

  // The Buffers that each half was last sent with. They come first, so that
  // they outlast the thread that writes them.
  std::array<nb::object, kHalves> sent;
  Exclusive<VectorEnv> env;
  std::vector<Rules> rooms;
  int mask_width;
  std::vector<std::int32_t> actions;
};

// States point to their environment's rules, which Python keeps alive.
struct States {
  std::vector<TableState> all;
};

const Table& TableAtRest(const VectorEnv& env, int index) {
  Check(env.CheckNoHalfIsAway());
  return TableAt(env, index);
}

template <typename T>
void StepVector(Vector& self, const Array<const T>& actions,
                const Buffers& buffers) {
  self.env.With([&](VectorEnv& env) {
    CopyActions(SpanOf(actions), self.mask_width, self.actions);
    Check(env.Step(self.actions, buffers.out));
  });
}

template <typename T>
void SendHalf(Vector& self, int half, const Array<const T>& actions,
              nb::object buffers) {
  const StepBuffers& out = nb::cast<const Buffers&>(buffers).out;
  self.env.With([&](VectorEnv& env) {
    CopyActions(SpanOf(actions), self.mask_width, self.actions);
    Check(env.Send(half, self.actions, out));
  });
  self.sent[half] = std::move(buffers);
}

void CloneInto(Vector& self, const Indices& tables, States& states) {
  self.env.With([&](const VectorEnv& env) {
    if (states.all.empty() && tables.size() > 0) {
      states.all.assign(tables.size(), Take(env.Clone(0)));
    }
    Check(env.Clone(SpanOf(tables), states.all));
  });
}

void ResetTable(Vector& self, int index, const std::string& wall, int dealer,
                int streak, int jing_roll, int exchange_to,
                const std::string& round_wind) {
  self.env.With([&](VectorEnv& env) {
    const Room& room = TableAtRest(env, index).room();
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
    const Rules& rules = TableAtRest(env, index).room().rules();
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
    Check(env.CheckNoHalfIsAway());
    actions.resize(env.size());
    std::vector<SeatView> views;
    std::vector<TurnPlace> places;
    for (int index = 0; index < env.size(); ++index) {
      views.push_back(env.table(index).view());
      places.push_back({index, env.IsNewHand(index)});
    }
    if (players[0].policy) return players[0].policy(views, places, actions);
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

void BindStates(nb::module_& module) {
  nb::class_<TableState>(module, "TableState")
      .def_prop_ro("hand_number", &TableState::hand_number)
      .def("save", [](const TableState& state) { return Take(state.Save()); });
  nb::class_<States>(module, "States")
      .def(nb::init<std::vector<TableState>>())
      .def("__len__", [](const States& states) { return states.all.size(); })
      .def("at", [](const States& states, int place) {
        return states.all.at(place);
      });
}

void BindSetting(nb::class_<Vector>& vector) {
  vector
      .def("reset",
           [](Vector& self, std::uint64_t seed) {
             self.env.With([&](VectorEnv& env) { env.Reset(seed); });
           })
      .def("reset_table", ResetTable)
      .def("reset_from_snapshot", ResetFromSnapshot)
      .def("clone",
           [](Vector& self, int index) {
             return self.env.With(
                 [&](const VectorEnv& env) { return Take(env.Clone(index)); });
           })
      .def("clone_into", CloneInto)
      .def("restore",
           [](Vector& self, int index, const TableState& state) {
             self.env.With(
                 [&](VectorEnv& env) { Check(env.Restore(index, state)); });
           })
      .def("restore_from",
           [](Vector& self, const Indices& tables, const States& states,
              const Indices& which) {
             self.env.With([&](VectorEnv& env) {
               Check(env.Restore(SpanOf(tables), states.all, SpanOf(which)));
             });
           })
      .def("redeal",
           [](Vector& self, const Indices& tables, std::uint64_t seed,
              bool evenly) {
             self.env.With([&](VectorEnv& env) {
               Check(env.Redeal(
                   SpanOf(tables), seed,
                   evenly ? OtherHands::kEven : OtherHands::kLikely));
             });
           })
      .def("save", SaveVector)
      .def("load", [](Vector& self, const std::string& saved) {
        return self.env.With(
            [&](const VectorEnv& env) { return Take(env.Load(saved)); });
      });
}

}  // namespace

void BindVector(nb::module_& module) {
  BindStates(module);
  nb::class_<Vector> vector(module, "Vector");
  vector.def(nb::init<const VectorEnvOptions&>())
      .def("step", StepVector<std::int32_t>, nb::arg().noconvert(), nb::arg())
      .def("step", StepVector<std::int64_t>, nb::arg().noconvert(), nb::arg())
      .def("send", SendHalf<std::int32_t>, nb::arg(), nb::arg().noconvert(),
           nb::arg())
      .def("send", SendHalf<std::int64_t>, nb::arg(), nb::arg().noconvert(),
           nb::arg())
      .def("receive",
           [](Vector& self) {
             return self.env.With(
                 [](VectorEnv& env) { return Take(env.Receive()); });
           })
      .def("observe",
           [](Vector& self, const Buffers& buffers) {
             self.env.With(
                 [&](VectorEnv& env) { Check(env.Observe(buffers.out)); });
           })
      .def("record", RecordAt<Vector>)
      .def("snapshot",
           [](Vector& self, int index) {
             return self.env.With([&](const VectorEnv& env) {
               return SnapshotText(TableAtRest(env, index));
             });
           })
      .def("decide", Decide);
  BindSetting(vector);
}

}  // namespace zimo::python
