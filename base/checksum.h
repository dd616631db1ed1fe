// A 64-bit checksum that notices damage and change. It is not cryptographic.
// Stored files hold its values, so it can never change.

#ifndef ZIMO_BASE_CHECKSUM_H_
#define ZIMO_BASE_CHECKSUM_H_

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>

#include "base/random.h"

namespace zimo {

static_assert(std::endian::native == std::endian::little,
              "checksums and stored tensors are little-endian");

class Checksum {
 public:
  template <typename Range>
  Checksum& Add(const Range& values) {
    const auto bytes = std::as_bytes(std::span(values));
    for (std::size_t at = 0; at < bytes.size(); at += 8) {
      std::uint64_t word = 0;
      std::memcpy(&word, &bytes[at],
                  std::min<std::size_t>(8, bytes.size() - at));
      AddWord(word);
    }
    AddWord(bytes.size());
    return *this;
  }

  std::uint64_t value() const { return state_; }

  std::string Hex() const {
    std::string text;
    for (int shift = 60; shift >= 0; shift -= 4) {
      text += "0123456789abcdef"[(state_ >> shift) & 15];
    }
    return text;
  }

 private:
  void AddWord(std::uint64_t word) {
    state_ = Mix((state_ ^ word) + kGoldenGamma);
  }

  std::uint64_t state_ = 0;
};

}  // namespace zimo

#endif  // ZIMO_BASE_CHECKSUM_H_
