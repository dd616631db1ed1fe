// Lays several threads' batches end to end in a parcel. One thread works out
// the layout, and then each writes its own part, which is still in its cache.
//
//   ParcelLayout layout;
//   const JoinedBatch joined(parts, JoinedBatch::Inputs::kBytes, size, layout);
//   ZIMO_ASSIGN_OR_RETURN(const auto parcel, device.NewParcel(layout.bytes));
//   for (int part = 0; part < std::ssize(parts); ++part) {
//     joined.Write(part, *parcel);
//   }
//   const BatchView view = joined.ViewIn(*parcel);

#ifndef ZIMO_TRAINING_DEVICE_PACKING_H_
#define ZIMO_TRAINING_DEVICE_PACKING_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "training/losses/minibatch.h"
#include "training/networks/batch.h"
#include "training/torch/interface.h"

namespace zimo {

struct ParcelLayout {
  std::int64_t bytes = 0;
};

// The size that a network's batches are padded to. A GPU's libraries plan anew
// for each size that they meet, so it stays the same unless a batch outgrows
// it.
struct BatchSize {
  void Fit(std::int64_t used_decisions, std::int64_t used_choices);

  std::int64_t decisions = 0;
  std::int64_t further_choices = 0;  // After each decision's first.
};

template <typename Element>
class JoinedArray {
 public:
  JoinedArray() = default;
  // It is padded with zeros to `size`, if that is more than the parts fill.
  JoinedArray(std::vector<std::span<const Element>> parts, std::int64_t size,
              ParcelLayout& layout);

  // Gives the part's place in the parcel. It also pads a share of the end.
  std::span<Element> Write(int part, const Parcel& parcel) const;
  std::span<Element> PaddingOf(int part, const Parcel& parcel) const;
  std::span<Element> In(const Parcel& parcel) const;

 private:
  std::vector<std::span<const Element>> parts_;
  std::vector<std::int64_t> starts_;  // Of each part, and of the padding.
  std::int64_t size_ = 0;
  std::int64_t first_byte_ = 0;
};

class JoinedBatch {
 public:
  // Row numbers name inputs that the device has kept.
  enum class Inputs : std::uint8_t { kBytes, kRowNumbers };

  // The parts must stay as they are until all have been written.
  JoinedBatch(std::span<const Batch* const> parts, Inputs inputs,
              BatchSize& size, ParcelLayout& layout);

  void Write(int part, const Parcel& parcel) const;
  BatchView ViewIn(const Parcel& parcel) const;

  std::int64_t FirstDecision(int part) const { return first_decisions_[part]; }
  std::int64_t FirstChoice(int part) const { return first_choices_[part]; }
  // These count the padding.
  std::int64_t decisions() const { return size_.decisions; }
  std::int64_t choices() const { return decisions() + size_.further_choices; }

 private:
  struct Column {
    JoinedArray<std::uint8_t> bytes;
    std::int64_t width;
    bool per_choice;
  };

  BatchSize size_;
  // By part, and then those of the padding.
  std::vector<std::int64_t> first_decisions_ = {0};
  std::vector<std::int64_t> first_choices_ = {0};
  std::vector<Column> columns_;
  JoinedArray<std::int64_t> owners_;
  JoinedArray<std::int64_t> actions_;
  JoinedArray<std::int64_t> places_;
  JoinedArray<std::int64_t> decision_rows_;
  JoinedArray<std::int64_t> choice_rows_;
};

class JoinedMinibatch {
 public:
  struct Sizes {
    BatchSize policy;
    BatchSize critic;
  };

  JoinedMinibatch(std::span<const Minibatch> parts, Sizes& sizes,
                  ParcelLayout& layout);

  void Write(int part, const Parcel& parcel) const;
  MinibatchView ViewIn(const Parcel& parcel) const;

 private:
  JoinedBatch policy_;
  JoinedBatch critic_;
  JoinedArray<ChoiceTargets<float>> targets_;
  JoinedArray<float> returns_;
  std::array<JoinedArray<float>, kHeads> truths_;
  std::array<JoinedArray<float>, kHeads> weights_;
  int learnable_ = 0;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_DEVICE_PACKING_H_
