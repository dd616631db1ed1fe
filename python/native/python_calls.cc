#include "python/native/python_calls.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <tuple>
#include <utility>

#include "env/action_check.h"
#include "env/observation/observation.h"

namespace zimo::python {

struct PythonCalls::Function {
  nb::handle callable;
  Observation observation;
  std::string name;
};

PythonCalls::PythonCalls(nb::tuple given) : given_(std::move(given)) {
  for (const nb::handle one : given_) {
    if (nb::isinstance<SharedAgent>(one)) {
      players_.push_back({.agent = nb::cast<SharedAgent&>(one).agent.get()});
      continue;
    }
    const auto [callable, observation, name] =
        nb::cast<std::tuple<nb::callable, std::string, std::string>>(one);
    const Function function = {callable, Take(ParseObservation(observation)),
                               name};
    players_.push_back(
        {.policy = [this, function](auto views, auto places, auto actions) {
          return Ask(function, views, places, actions);
        }});
  }
}

template <typename Job>
Status PythonCalls::Run(const Job& job) {
  const nb::gil_scoped_acquire held;
  try {
    if (!raised_) job();
  } catch (...) {
    if (!raised_) raised_ = std::current_exception();
  }
  return raised_ ? Failure("stopped by an exception") : Ok();
}

Status PythonCalls::CheckSignals() {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_check_) return Ok();
  next_check_ = now + std::chrono::milliseconds(100);
  return Run([] {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
  });
}

void PythonCalls::Finish(const Status& status) const {
  if (raised_) std::rethrow_exception(raised_);
  for (const Player& player : players_) Check(player.status());
  Check(status);
}

Status PythonCalls::Ask(const Function& function,
                        std::span<const SeatView> views,
                        std::span<const TurnPlace> places,
                        std::span<Action> actions) {
  const std::size_t rows = views.size();
  const std::size_t bytes = ObservationBytes(function.observation);
  std::size_t width = 0;
  for (const SeatView& view : views) {
    width = std::max<std::size_t>(width, view.room().actions());
  }
  std::vector<std::uint8_t> observations(rows * bytes);
  std::vector<std::uint8_t> masks(rows * width);
  std::vector<std::int32_t> turns;
  for (std::size_t row = 0; row < rows; ++row) {
    turns.insert(turns.end(),
                 {places[row].table, views[row].seat(), places[row].new_hand});
    EncodeObservation(function.observation, views[row],
                      observations.data() + row * bytes);
    for (const Action action : views[row].legal()) {
      masks[row * width + action.id()] = 1;
    }
  }
  return Run([&] {
    const auto chosen = nb::cast<Array<const std::int64_t>>(
        function.callable(ToNumpy(std::move(observations), {rows, bytes}),
                          ToNumpy(std::move(masks), {rows, width}),
                          ToNumpy(std::move(turns), {rows, 3})));
    if (chosen.size() != rows) Check(BadInput("give one action for each row"));
    for (std::size_t row = 0; row < rows; ++row) {
      const std::int64_t id = chosen.data()[row];
      if (const Status legal =
              CheckLegal(id, views[row].legal(), views[row].room().actions());
          !legal.ok()) {
        Check(legal.In(Cat(function.name, ": row ", row)));
      }
      actions[row] = Action(static_cast<int>(id));
    }
  });
}

}  // namespace zimo::python
