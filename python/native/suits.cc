// Binds the relabelling of suits.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "env/observation/suit_order.h"
#include "env/rules/rules_json.h"
#include "python/native/binding.h"

namespace zimo::python {
namespace {

// Each order, and what it makes of each action.
auto Symmetries(const std::string& text) {
  const Rules rules = Take(ParseRules(text));
  std::vector<std::tuple<std::vector<int>, std::vector<int>>> all;
  for (const SuitOrder order : SuitSymmetries(rules)) {
    std::vector<int> actions(ActionCount(rules));
    for (int id = 0; id < std::ssize(actions); ++id) {
      actions[id] = order.Of(Action(id)).id();
    }
    all.emplace_back(std::vector(order.becomes.begin(), order.becomes.end()),
                     std::move(actions));
  }
  return all;
}

// `orders` has three suits for each row.
nb::object PermuteRows(const std::string& observation,
                       const Array<const std::uint8_t>& rows,
                       const Array<const std::int32_t>& orders) {
  const Encoder& encoder = *Take(FindEncoder(observation));
  const std::size_t bytes = encoder.bytes;
  const std::size_t count = orders.size() / kSuits;
  if (rows.size() != count * bytes) {
    Check(BadInput("a row of ", observation, " has ", bytes, " bytes"));
  }
  std::vector<std::uint8_t> permuted(rows.size());
  for (std::size_t row = 0; row < count; ++row) {
    SuitOrder order;
    std::copy_n(orders.data() + row * kSuits, kSuits, order.becomes.begin());
    if (!std::ranges::is_permutation(order.becomes, SuitOrder().becomes)) {
      Check(BadInput("an order must have each suit once"));
    }
    Check(order.PermuteRow(encoder, rows.data() + row * bytes,
                           &permuted[row * bytes]));
  }
  return ToNumpy(std::move(permuted), {count, bytes});
}

}  // namespace

void BindSuits(nb::module_& module) {
  module.def("suit_symmetries", Symmetries);
  module.def("permute_rows", PermuteRows);
}

}  // namespace zimo::python
