// Features are worked out with one vector for each field and one lane for each
// action, and stored with one slot for each action. This turns one into the
// other.

#ifndef ZIMO_ENV_OBSERVATION_FEATURES_SLOT_LANES_H_
#define ZIMO_ENV_OBSERVATION_FEATURES_SLOT_LANES_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "base/byte_vector.h"
#include "env/observation/features.h"

namespace zimo {

using HandLanes = HandFeaturesOf<ByteVector>;
using ChoiceLanes = ChoiceFeaturesOf<ByteVector>;
static_assert(Features::kSlots == kVectorLanes);

// The slots of a row. Each begins with a ChoiceFeatures, and may have more.
class Choices {
 public:
  template <typename Slot>
  explicit Choices(std::array<Slot, Features::kSlots>& slots)
      : first_(reinterpret_cast<std::uint8_t*>(slots.data())),
        stride_(sizeof(Slot)) {}

  std::uint8_t* BytesOf(int slot) const { return first_ + slot * stride_; }
  ChoiceFeatures& operator[](int slot) const {
    return *reinterpret_cast<ChoiceFeatures*>(BytesOf(slot));
  }

 private:
  std::uint8_t* first_;
  std::ptrdiff_t stride_;
};

// Writes sixteen fields, from the one at offset `first`, into every slot: zeros
// where `filled` is false. `lanes` is a struct of vectors, which lies at the
// offset `to` in a slot.
template <typename Lanes>
void WriteSlots(const Lanes& lanes, std::size_t first, ByteVector filled,
                Choices out, std::size_t to = 0) {
  const auto* from = reinterpret_cast<const std::uint8_t*>(&lanes);
  std::array<ByteVector, kVectorLanes> fields;
#pragma GCC unroll 16
  for (int i = 0; i < kVectorLanes; ++i) {
    fields[i] = LoadBytes(from + (first + i) * sizeof(ByteVector)) & filled;
  }
  const std::array<ByteVector, kVectorLanes> slots = Transposed(fields);
#pragma GCC unroll 16
  for (int slot = 0; slot < kVectorLanes; ++slot) {
    StoreBytes(slots[slot], out.BytesOf(slot) + to + first);
  }
}

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_FEATURES_SLOT_LANES_H_
