// Binds SeatedTables.

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "python/native/environments.h"
#include "python/native/python_calls.h"
#include "python/native/seated_tables.h"

namespace zimo::python {
namespace {

struct Seated {
  Seated(const VectorEnvOptions& options, Buffers given,
         const SeatedTables::Seating& seating)
      : env(Take(SeatedTables::Create(options, seating)), options.threads > 1),
        buffers(std::move(given)),
        observation_bytes(ObservationBytes(options.observation)),
        mask_width(ActionCount(options)) {
    const std::size_t tables = options.tables;
    const StepBuffers& out = buffers.out;
    if (out.observations.size() != tables * observation_bytes ||
        out.masks.size() != tables * mask_width || out.seats.size() != tables ||
        out.rewards.size() != tables * kMaxPlayers ||
        out.dones.size() != tables) {
      Check(BadInput("the arrays do not fit ", tables, " tables"));
    }
  }

  Exclusive<SeatedTables> env;
  Buffers buffers;
  std::size_t observation_bytes;
  int mask_width;
  std::vector<std::int32_t> actions;
};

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
    return tables.Deal(SpanOf(chosen), calls.players(), self.buffers.out);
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
                       self.buffers.out);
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
      Check(tables.Load(index, saved[index], self.buffers.out));
    }
  });
}

}  // namespace

void BindSeated(nb::module_& module) {
  nb::class_<Seated>(module, "Seated")
      .def(nb::init<const VectorEnvOptions&, Buffers,
                    const SeatedTables::Seating&>())
      .def("seed",
           [](Seated& self, std::uint64_t seed) {
             self.env.With([&](SeatedTables& tables) { tables.Seed(seed); });
           })
      .def("mark",
           [](Seated& self) {
             self.env.With([](SeatedTables& tables) { tables.Mark(); });
           })
      .def("undo",
           [](Seated& self) {
             self.env.With(
                 [&](SeatedTables& tables) { tables.Undo(self.buffers.out); });
           })
      .def("deal", DealSeated)
      .def("step", StepSeated)
      .def("observe", ObserveSeat)
      .def("save", SaveSeated)
      .def("load", LoadSeated)
      .def("record", RecordAt<Seated>)
      .def("snapshot", [](Seated& self, int index) {
        return self.env.With([&](const SeatedTables& tables) {
          return SnapshotText(TableAt(tables, index));
        });
      });
}

}  // namespace zimo::python
