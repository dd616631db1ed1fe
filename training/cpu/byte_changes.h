// Rows of bytes, each as its few differences from the row before. Two choices
// of one decision leave nearly the same hand, and differ in about a quarter of
// their bytes. A decision's first row is compared with each byte's usual value.

#ifndef ZIMO_TRAINING_CPU_BYTE_CHANGES_H_
#define ZIMO_TRAINING_CPU_BYTE_CHANGES_H_

#include <cstdint>
#include <span>
#include <vector>

namespace zimo {

class ByteChanges {
 public:
  struct Row {
    int end;       // Of its changes, which begin where the last row's end.
    int decision;  // Counted from the first row's.
    bool is_first;
  };

  // `bytes` holds whole rows as wide as `usual`, which has a vector or more.
  // `owners` has each row's decision, or is empty if each has one row.
  void Find(std::span<const std::uint8_t> bytes,
            std::span<const std::uint8_t> usual,
            std::span<const std::int64_t> owners);

  std::span<const Row> rows() const { return rows_; }
  // For each change, its byte's place plus one. Term 0 is a constant, which a
  // first row changes by 1. Each row has an even number of changes.
  const std::uint16_t* terms() const { return terms_.data(); }
  const float* amounts() const { return amounts_.data(); }

 private:
  std::vector<Row> rows_;
  std::vector<std::uint16_t> terms_;
  std::vector<std::int16_t> whole_amounts_;
  std::vector<float> amounts_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_CPU_BYTE_CHANGES_H_
