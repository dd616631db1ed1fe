#include "training/networks/batch.h"

#include <cstddef>
#include <numeric>

#include "agents/network/op_shapes.h"
#include "base/prefetch.h"

namespace zimo {
namespace {

// Adds item `index` of those that lie back to back from `items`.
void AddItem(const std::uint8_t* items, std::int64_t index,
             Batch::Column& column) {
  const std::uint8_t* item = items + index * column.width;
  column.bytes.insert(column.bytes.end(), item, item + column.width);
}

}  // namespace

Batch::Batch(const CheckedGraph& graph, std::span<const EncoderInput> inputs) {
  for (const GraphValue& value : graph.values) {
    if (value.source != GraphValue::Source::kInput) continue;
    const EncoderInput& input = inputs[value.index];
    columns_.push_back(
        {input.offset, SizeOf(input.shape), input.per_choice, {}});
  }
}

void Batch::Clear() {
  for (Column& column : columns_) column.bytes.clear();
  first_choices_.clear();
  owners_.clear();
  actions_.clear();
  places_.clear();
  decision_rows_.clear();
  choice_rows_.clear();
}

void Batch::AddDecision(const std::uint8_t* row) {
  for (Column& column : columns_) {
    if (!column.per_choice) AddItem(row + column.offset, 0, column);
  }
  first_choices_.push_back(choices());
}

void Batch::AddChoice(const std::uint8_t* row, int slot, Action action) {
  for (Column& column : columns_) {
    if (column.per_choice) AddItem(row + column.offset, slot, column);
  }
  CountChoice(action.id());
}

void Batch::AddChoices(const std::uint8_t* row, const ActionSet& legal) {
  for (Column& column : columns_) {
    if (!column.per_choice) continue;
    const std::uint8_t* items = row + column.offset;
    column.bytes.insert(column.bytes.end(), items,
                        items + legal.size() * column.width);
  }
  owners_.resize(choices() + legal.size(), decisions() - 1);
  for (const Action action : legal) actions_.push_back(action.id());
}

void Batch::CopyDecision(const Batch& from, std::int64_t decision) {
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if (columns_[i].per_choice) continue;
    AddItem(from.columns_[i].bytes.data(), decision, columns_[i]);
  }
  if (!from.decision_rows_.empty()) {
    decision_rows_.push_back(from.decision_rows_[decision]);
  }
  first_choices_.push_back(choices());
}

void Batch::CopyChoice(const Batch& from, std::int64_t choice) {
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if (!columns_[i].per_choice) continue;
    AddItem(from.columns_[i].bytes.data(), choice, columns_[i]);
  }
  if (!from.choice_rows_.empty()) {
    choice_rows_.push_back(from.choice_rows_[choice]);
    places_.push_back((decisions() - 1) * kMaxChoices + choices() -
                      first_choices_.back());
  }
  CountChoice(from.actions_[choice]);
}

void Batch::Prefetch(std::int64_t decision) const {
  for (const Column& column : columns_) {
    const auto start_of = [&](std::int64_t at) {
      return (column.per_choice ? FirstChoice(at) : at) * column.width;
    };
    PrefetchBytes(column.bytes.data() + start_of(decision),
                  start_of(decision + 1) - start_of(decision));
  }
}

void Batch::NumberRowsFrom(std::int64_t first_decision,
                           std::int64_t first_choice) {
  decision_rows_.resize(decisions());
  std::iota(decision_rows_.begin(), decision_rows_.end(), first_decision);
  choice_rows_.resize(choices());
  std::iota(choice_rows_.begin(), choice_rows_.end(), first_choice);
}

inline void Batch::CountChoice(std::int64_t action) {
  owners_.push_back(decisions() - 1);
  actions_.push_back(action);
}

}  // namespace zimo
