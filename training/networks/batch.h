// Decisions packed for a network, as plain arrays that become tensors without a
// copy. A batch holds only the inputs that its network reads, and only the
// choices that were added, so no work goes on empty slots.

#ifndef ZIMO_TRAINING_NETWORKS_BATCH_H_
#define ZIMO_TRAINING_NETWORKS_BATCH_H_

#include <cstdint>
#include <span>
#include <vector>

#include "agents/network/graph_check.h"
#include "env/action.h"
#include "env/observation/encoder.h"

namespace zimo {

class Batch {
 public:
  // One input of the network: its bytes for each decision, or for each choice.
  struct Column {
    int offset;  // In the encoder's row.
    std::int64_t width;
    bool per_choice;
    std::vector<std::uint8_t> bytes;
  };

  Batch() = default;
  // A column for each of the inputs that the graph reads, in the graph's order.
  Batch(const CheckedGraph& graph, std::span<const EncoderInput> inputs);

  void Clear();

  // From an encoder's row. A choice belongs to the decision added last.
  void AddDecision(const std::uint8_t* row);
  void AddChoice(const std::uint8_t* row, int slot, Action action);
  // The same for each of a row's choices in turn.
  void AddChoices(const std::uint8_t* row, const ActionSet& legal);
  // From another batch for the same network.
  void CopyDecision(const Batch& from, std::int64_t decision);
  void CopyChoice(const Batch& from, std::int64_t choice);
  // Starts loading what copying a decision and its choices will read.
  void Prefetch(std::int64_t decision) const;

  // Notes where a device keeps this batch's inputs. A batch with no columns can
  // then copy from this one, and takes just those row numbers.
  void NumberRowsFrom(std::int64_t first_decision, std::int64_t first_choice);
  const std::vector<std::int64_t>& decision_rows() const {
    return decision_rows_;
  }
  const std::vector<std::int64_t>& choice_rows() const { return choice_rows_; }

  std::int64_t decisions() const { return std::ssize(first_choices_); }
  std::int64_t choices() const { return std::ssize(owners_); }
  // A decision's choices are numbered from here up to the next decision's. The
  // decision may be one past the last.
  std::int64_t FirstChoice(std::int64_t decision) const {
    return decision < decisions() ? first_choices_[decision] : choices();
  }

  const std::vector<Column>& columns() const { return columns_; }
  // For each choice: its decision, and its action's number.
  const std::vector<std::int64_t>& owners() const { return owners_; }
  const std::vector<std::int64_t>& actions() const { return actions_; }
  // For each of choice_rows(), its place in a matrix of [decisions,
  // kMaxChoices].
  const std::vector<std::int64_t>& places() const { return places_; }

 private:
  void CountChoice(std::int64_t action);

  std::vector<Column> columns_;
  std::vector<std::int64_t> first_choices_;
  std::vector<std::int64_t> owners_;
  std::vector<std::int64_t> actions_;
  std::vector<std::int64_t> places_;
  std::vector<std::int64_t> decision_rows_;
  std::vector<std::int64_t> choice_rows_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_NETWORKS_BATCH_H_
