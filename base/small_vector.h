// A list of bounded length with no heap, trivially copyable if its items are.

#ifndef ZIMO_BASE_SMALL_VECTOR_H_
#define ZIMO_BASE_SMALL_VECTOR_H_

#include <array>
#include <cassert>
#include <cstdint>

namespace zimo {

template <typename T, int kCapacity>
class SmallVector {
 public:
  static_assert(kCapacity <= 255);

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == kCapacity; }

  T* begin() { return items_.data(); }
  T* end() { return items_.data() + size_; }
  const T* begin() const { return items_.data(); }
  const T* end() const { return items_.data() + size_; }
  T& operator[](int index) { return items_[index]; }
  const T& operator[](int index) const { return items_[index]; }

  void push_back(const T& item) {
    assert(!full());
    items_[size_++] = item;
  }
  void pop_back() { items_[--size_] = T{}; }

  // Every slot; those past size() hold T{}.
  const std::array<T, kCapacity>& slots() const { return items_; }

 private:
  std::array<T, kCapacity> items_ = {};
  std::uint8_t size_ = 0;
};

}  // namespace zimo

#endif  // ZIMO_BASE_SMALL_VECTOR_H_
