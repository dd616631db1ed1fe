// Rows of bytes, each as its few differences from the row before. Two choices
// of one decision leave nearly the same hand, and differ in about a quarter of
// their bytes. A decision's first row is compared with each byte's usual value.

#ifndef ZIMO_TRAINING_CPU_BYTE_CHANGES_H_
#define ZIMO_TRAINING_CPU_BYTE_CHANGES_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace zimo {

class ByteChanges {
 public:
  static constexpr int kBytesInWord = 64;

  struct Row {
    // How much the byte at that place has changed.
    const float& Amount(std::size_t place) const {
      return kAmounts[kMostAmount + now[place] - before[place]];
    }

    // The same row, with places counted from that word's first.
    Row From(int word) const {
      const int skipped = word * kBytesInWord;
      return {now + skipped, before + skipped, changed + word, decision,
              is_first};
    }

    const std::uint8_t* now;
    const std::uint8_t* before;
    const std::uint64_t* changed;  // A bit for each byte, in words() words.
    int decision;                  // Counted from the first row's.
    bool is_first;
  };

  // `bytes` holds whole rows as wide as `usual`, which has a vector or more.
  // `owners` has each row's decision, or is empty if each has one row. The rows
  // point into the first two.
  void Find(std::span<const std::uint8_t> bytes,
            std::span<const std::uint8_t> usual,
            std::span<const std::int64_t> owners);

  std::span<const Row> rows() const { return {rows_.data(), count_}; }
  int words() const { return words_; }

 private:
  // Looking a number up is quicker than converting it and then spreading it
  // over a vector.
  static constexpr std::int64_t kMostAmount = 255;
  static constexpr auto kAmounts = [] {
    std::array<float, 2 * kMostAmount + 1> amounts = {};
    for (int i = 0; i < std::ssize(amounts); ++i) {
      amounts[i] = static_cast<float>(i - kMostAmount);
    }
    return amounts;
  }();

  int words_ = 0;
  std::size_t count_ = 0;
  std::vector<Row> rows_;
  std::vector<std::uint64_t> changed_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_CPU_BYTE_CHANGES_H_
