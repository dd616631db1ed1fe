#include "training/cpu/byte_changes.h"

#include <algorithm>
#include <cstddef>

#include "base/byte_vector.h"
#include "base/wide_code.h"

namespace zimo {
namespace {

std::uint64_t ChangesAt(const ByteChanges::Row& row, int from) {
  const unsigned same =
      LaneBits(LoadBytes(row.now + from) == LoadBytes(row.before + from));
  return same ^ 0xFFFF;
}

void MarkChanges(const ByteChanges::Row& row, int width, std::uint64_t* words) {
  int from = 0;
  for (; from + ByteChanges::kBytesInWord <= width;
       from += ByteChanges::kBytesInWord) {
    *words++ = ChangesAt(row, from) | ChangesAt(row, from + 16) << 16 |
               ChangesAt(row, from + 32) << 32 |
               ChangesAt(row, from + 48) << 48;
  }
  if (from == width) return;
  std::uint64_t last = 0;
  for (int at = from; at < width; at += kVectorLanes) {
    // The last slice starts early, so as not to run over the row's end.
    const int start = std::min(at, width - kVectorLanes);
    last |= ChangesAt(row, start) >> (at - start) << (at - from);
  }
  *words = last;
}

}  // namespace

void ByteChanges::Find(std::span<const std::uint8_t> bytes,
                       std::span<const std::uint8_t> usual,
                       std::span<const std::int64_t> owners) {
  const int width = static_cast<int>(usual.size());
  words_ = (width + kBytesInWord - 1) / kBytesInWord;
  const std::size_t count = bytes.size() / width;
  // Neither shrinks, since growing again would clear what was added.
  rows_.resize(std::max(rows_.size(), count));
  changed_.resize(std::max(changed_.size(), count * words_));
  count_ = count;
  RunWidest([=, rows = rows_.data(), changed = changed_.data(),
             words = words_] {
    int decision = -1;
    for (std::size_t index = 0; index < count; ++index) {
      const bool is_first =
          index == 0 || owners.empty() || owners[index] != owners[index - 1];
      const std::uint8_t* const now = &bytes[index * width];
      const std::uint8_t* const before = is_first ? usual.data() : now - width;
      const Row row = {now, before, changed + index * words,
                       decision += is_first, is_first};
      MarkChanges(row, width, changed + index * words);
      rows[index] = row;
    }
  });
}

}  // namespace zimo
