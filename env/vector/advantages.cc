#include "env/vector/advantages.h"

#include <array>
#include <cstddef>
#include <string_view>

#include "env/tile.h"

namespace zimo {
namespace {

// What comes after a decision, for the seat that made it.
struct NextState {
  bool known = false;
  float reward = 0;  // Paid before the seat's next decision.
  // That decision's. Both are 0 if the hand ends first.
  float value = 0;
  float advantage = 0;
};

Status CheckSeats(std::string_view name, std::span<const std::int32_t> seats) {
  for (const std::int32_t seat : seats) {
    if (seat < 0 || seat >= kMaxPlayers) {
      return BadInput(name, " must be from 0 to ", kMaxPlayers - 1, ", not ",
                      seat);
    }
  }
  return Ok();
}

Status CheckShapes(const RolloutSteps& rollout, const AdvantageBuffers& out) {
  const std::size_t rows = rollout.seats.size();
  if (rollout.tables < 1 || rows % rollout.tables != 0) {
    return BadInput(rows, " seats are not whole steps of ", rollout.tables,
                    " tables");
  }
  const auto check = [](std::string_view name, auto span, std::size_t size) {
    if (span.size() == size) return Ok();
    return BadInput(name, " holds ", span.size(), " values, not ", size);
  };
  const std::size_t tail = rollout.last_seats.empty() ? 0 : rollout.tables;
  ZIMO_RETURN_IF_ERROR(check("values", rollout.values, rows));
  ZIMO_RETURN_IF_ERROR(check("rewards", rollout.rewards, rows * kMaxPlayers));
  ZIMO_RETURN_IF_ERROR(check("dones", rollout.dones, rows));
  ZIMO_RETURN_IF_ERROR(check("last_seats", rollout.last_seats, tail));
  ZIMO_RETURN_IF_ERROR(check("last_values", rollout.last_values, tail));
  ZIMO_RETURN_IF_ERROR(check("advantages", out.advantages, rows));
  ZIMO_RETURN_IF_ERROR(check("returns", out.returns, rows));
  return check("valid", out.valid, rows);
}

void EstimateAtTable(const RolloutSteps& rollout, Discounts discounts,
                     int table, const AdvantageBuffers& out) {
  std::array<NextState, kMaxPlayers> next_states;
  if (!rollout.last_seats.empty()) {
    next_states[rollout.last_seats[table]] = {
        .known = true, .value = rollout.last_values[table]};
  }
  const auto steps = static_cast<int>(rollout.seats.size() / rollout.tables);
  const int steps_learnt_from = steps - StepsThatOnlyBootstrap(steps);
  for (std::ptrdiff_t row = std::ssize(rollout.seats) - rollout.tables + table;
       row >= 0; row -= rollout.tables) {
    if (rollout.dones[row] != 0) next_states.fill({.known = true});
    for (int seat = 0; seat < kMaxPlayers; ++seat) {
      next_states[seat].reward += rollout.rewards[row * kMaxPlayers + seat];
    }
    NextState& next = next_states[rollout.seats[row]];
    const float value = rollout.values[row];
    const float td_error = next.reward + discounts.gamma * next.value - value;
    const bool valid = next.known && row / rollout.tables < steps_learnt_from;
    const float advantage =
        valid ? td_error + discounts.gamma * discounts.lambda * next.advantage
              : 0;
    out.advantages[row] = advantage;
    out.returns[row] = advantage + value;
    out.valid[row] = valid;
    next = {.known = true, .value = value, .advantage = advantage};
  }
}

}  // namespace

Status EstimateAdvantages(const RolloutSteps& rollout, Discounts discounts,
                          const AdvantageBuffers& out) {
  ZIMO_RETURN_IF_ERROR(CheckShapes(rollout, out));
  ZIMO_RETURN_IF_ERROR(CheckSeats("seats", rollout.seats));
  ZIMO_RETURN_IF_ERROR(CheckSeats("last_seats", rollout.last_seats));
  const auto is_share = [](float number) { return number >= 0 && number <= 1; };
  if (!is_share(discounts.gamma) || !is_share(discounts.lambda)) {
    return BadInput("gamma and lambda must be from 0 to 1");
  }
  for (int table = 0; table < rollout.tables; ++table) {
    EstimateAtTable(rollout, discounts, table, out);
  }
  return Ok();
}

}  // namespace zimo
