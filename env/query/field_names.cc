#include "env/query/field_names.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>
#include <vector>

#include "base/json.h"
#include "base/text.h"

namespace zimo {
namespace {

using Words = std::vector<std::string>;

// Nothing so long is a slip, and comparing it would take time.
constexpr std::size_t kLongestKey = 64;

// A key with one of these words is the host's own, however like one of ours it
// looks: `dealer_name`, `received_at`, `log_level`, `stake`.
constexpr auto kHostsWords = std::to_array<std::string_view>(
    {"at",       "count", "hash",      "log",   "ms",      "name",  "openid",
     "receiver", "score", "sent",      "speed", "stake",   "stats", "status",
     "stream",   "time",  "timestamp", "user",  "version", "wind"});

// These change no answer, and hosts have many fields that are like them.
constexpr auto kNeverSuggested =
    std::to_array<std::string_view>({"id", "answered", "format_version"});

bool IsCapital(char c) { return c >= 'A' && c <= 'Z'; }
bool IsSeparator(char c) {
  return std::string_view("_-. ").find(c) != std::string_view::npos;
}

// "lastDrawn" and "LAST_DRAWN" both give "last" and "drawn".
Words WordsOf(std::string_view key) {
  Words words;
  char before = '_';
  for (const char c : key) {
    const bool starts =
        IsSeparator(before) || (IsCapital(c) && !IsCapital(before));
    before = c;
    if (IsSeparator(c)) continue;
    if (starts) words.emplace_back();
    words.back() += IsCapital(c) ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return words;
}

// The letters to add, drop, change or swap with a neighbour: the optimal string
// alignment distance. Only the last three rows of its table are kept.
std::size_t EditDistance(std::string_view a, std::string_view b) {
  std::array<std::size_t, kLongestKey + 1> older = {};
  std::array<std::size_t, kLongestKey + 1> old = {};
  std::array<std::size_t, kLongestKey + 1> row = {};
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older = std::exchange(old, row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1,
                         old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row[b.size()];
}

// As "draw" and "drawn" have, or "robbed" and "robbing".
bool HaveOneStem(std::string_view a, std::string_view b) {
  const std::size_t shared = std::ranges::mismatch(a, b).in1 - a.begin();
  return a == b || (shared >= 4 && shared + 2 >= std::min(a.size(), b.size()));
}

// A key, taken apart once to be compared with many names.
class Key {
 public:
  explicit Key(std::string_view key)
      : words_(WordsOf(key)), letters_(Join(words_, "")) {}

  bool IsHostsOwn() const {
    return std::ranges::find_first_of(words_, kHostsWords) != words_.end() ||
           std::ranges::count(kHostsWords, letters_) > 0;
  }

  // How many slips of the finger it is from a name's letters, if few enough.
  std::optional<std::size_t> TyposFrom(std::string_view name) const {
    const std::size_t most = name.size() >= 7 ? 2 : 1;
    if (letters_.size() > name.size() + most ||
        name.size() > letters_.size() + most) {
      return std::nullopt;
    }
    const std::size_t typos = EditDistance(letters_, name);
    return typos <= most ? std::optional(typos) : std::nullopt;
  }

  // Whether it has the name's words, in any order and perhaps among others.
  bool Rewords(std::string_view name, std::string_view name_letters) const {
    if (name_letters.size() >= 4 &&
        letters_.find(name_letters) != std::string::npos) {
      return true;
    }
    // `seat_id` is the seat, but `deal_id` is not the dealer.
    const bool whole_words = std::ranges::count(words_, "id") > 0;
    return std::ranges::all_of(Split(name, '_'), [&](std::string_view wanted) {
      return std::ranges::any_of(words_, [&](std::string_view word) {
        return whole_words ? word == wanted : HaveOneStem(word, wanted);
      });
    });
  }

 private:
  Words words_;
  std::string letters_;
};

// The name with the fewest typos, or else the longest that is reworded.
std::string_view NearestName(const Json& object, const Key& key,
                             FieldNames names) {
  std::string_view mistyped;
  std::string_view reworded;
  std::size_t fewest = kLongestKey;
  for (const std::string_view name : names) {
    if (std::ranges::count(kNeverSuggested, name) > 0) continue;
    std::string letters(name);
    std::erase(letters, '_');
    if (const auto typos = key.TyposFrom(letters); typos && *typos < fewest) {
      fewest = *typos;
      mistyped = name;
    }
    // Beside `hand` itself, `hand_number` is plainly something else.
    if (name.size() > reworded.size() && key.Rewords(name, letters) &&
        FindFilled(object, name) == nullptr) {
      reworded = name;
    }
  }
  return mistyped.empty() ? reworded : mistyped;
}

}  // namespace

bool IsEmpty(const Json& value) {
  return value.is_string() ? value.get_ref<const std::string&>().empty()
                           : value.empty();
}

const Json* FindFilled(const Json& object, std::string_view name) {
  const Json* value = JsonFields(object).Find(name);
  return value == nullptr || IsEmpty(*value) ? nullptr : value;
}

std::optional<std::size_t> FindName(const std::string& key, FieldNames names) {
  auto found = std::ranges::find(names, key);
  if (found == names.end()) {
    Json only_key = Json::object();
    only_key[key] = true;
    const JsonFields fields(only_key);
    found = std::ranges::find_if(
        names, [&](std::string_view name) { return fields.Has(name); });
  }
  if (found == names.end()) return std::nullopt;
  return found - names.begin();
}

Status CheckNotMisspelt(const Json& object, std::string_view key,
                        FieldNames names) {
  if (key.size() > kLongestKey) return Ok();
  const Key parts(key);
  const std::string_view nearest = NearestName(object, parts, names);
  // A name such as `round_wind` has a host's word in it, and is still ours.
  if (nearest.empty() || (parts.IsHostsOwn() && !Key(nearest).IsHostsOwn())) {
    return Ok();
  }
  return BadInput("unknown field ", Quoted(key), "; did you mean ", nearest,
                  "?");
}

}  // namespace zimo
