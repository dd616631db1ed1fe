#include "training/cpu/byte_changes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

#include "base/byte_vector.h"
#include "base/wide_code.h"

namespace zimo {
namespace {

constexpr int kShortLanes = kVectorLanes / 2;

// For each set of a ShortVector's lanes, the bytes that Pick moves to the
// front.
constexpr auto kPacking = [] {
  std::array<std::array<std::int8_t, kVectorLanes>, 1 << kShortLanes> all = {};
  for (unsigned lanes = 0; lanes < all.size(); ++lanes) {
    int filled = 0;
    for (int byte = 0; byte < kVectorLanes; ++byte) {
      if (((lanes >> (byte / 2)) & 1) == 0) continue;
      all[lanes][filled++] = static_cast<std::int8_t>(byte);
    }
  }
  return all;
}();

// Eight of the bytes, from the first or from the ninth.
template <int kFrom>
ShortVector Widened(ByteVector bytes) {
  return std::bit_cast<ShortVector>(__builtin_shufflevector(
      bytes, ByteVector{}, kFrom, 16, kFrom + 1, 16, kFrom + 2, 16, kFrom + 3,
      16, kFrom + 4, 16, kFrom + 5, 16, kFrom + 6, 16, kFrom + 7, 16));
}

// Which bytes differ cannot be predicted, so this has no branch on that. A
// change that may not be wanted is written anyway, and then not counted.
struct ChangeWriter {
  void Add(int term, int amount) {
    terms[count] = static_cast<std::uint16_t>(term);
    amounts[count++] = static_cast<std::int16_t>(amount);
  }

  // Whole vectors are stored, and what follows overwrites their spare lanes.
  void AddLanes(unsigned lanes, ShortVector own_terms,
                ShortVector own_amounts) {
    const ByteVector packing = LoadBytes(&kPacking[lanes]);
    StoreBytes(Pick(std::bit_cast<ByteVector>(own_terms), packing),
               terms + count);
    StoreBytes(Pick(std::bit_cast<ByteVector>(own_amounts), packing),
               amounts + count);
    count += std::popcount(lanes);
  }

  // The sixteen bytes at `from`, but for the first few that are `skipped`.
  void AddSlice(const std::uint8_t* row, const std::uint8_t* before, int from,
                int skipped) {
    const ByteVector now = LoadBytes(row + from);
    const ByteVector then = LoadBytes(before + from);
    const unsigned lanes = LaneBits(now != then) & (~0U << skipped);
    const ShortVector first_terms =
        ShortVector{1, 2, 3, 4, 5, 6, 7, 8} + static_cast<std::uint16_t>(from);
    AddLanes(lanes & 0xFF, first_terms, Widened<0>(now) - Widened<0>(then));
    AddLanes(lanes >> kShortLanes, first_terms + kShortLanes,
             Widened<kShortLanes>(now) - Widened<kShortLanes>(then));
  }

  void AddRow(const std::uint8_t* row, const std::uint8_t* before, int width) {
    for (int from = 0; from < width; from += kVectorLanes) {
      // The last slice starts early, so as not to run over the row's end.
      const int start = std::min(from, width - kVectorLanes);
      AddSlice(row, before, start, from - start);
    }
    Add(0, 0);
    count &= ~1;
  }

  std::uint16_t* terms;
  std::int16_t* amounts;
  int count = 0;
};

}  // namespace

void ByteChanges::Find(std::span<const std::uint8_t> bytes,
                       std::span<const std::uint8_t> usual,
                       std::span<const std::int64_t> owners) {
  const int width = static_cast<int>(usual.size());
  rows_.resize(bytes.size() / width);
  const std::size_t most = rows_.size() * (width + 2) + kVectorLanes;
  if (terms_.size() < most) {
    terms_.resize(most);
    whole_amounts_.resize(most);
    amounts_.resize(most);
  }
  RunWidest([=, rows = std::span(rows_), terms = terms_.data(),
             whole = whole_amounts_.data(), amounts = amounts_.data()] {
    ChangeWriter writer = {terms, whole};
    for (int row = 0, decision = -1; row < std::ssize(rows); ++row) {
      const bool is_first =
          row == 0 || owners.empty() || owners[row] != owners[row - 1];
      const std::uint8_t* own = &bytes[static_cast<std::size_t>(row) * width];
      writer.Add(0, 1);
      writer.count -= !is_first;
      writer.AddRow(own, is_first ? usual.data() : own - width, width);
      rows[row] = {writer.count, decision += is_first, is_first};
    }
    std::copy_n(whole, writer.count, amounts);
  });
}

}  // namespace zimo
