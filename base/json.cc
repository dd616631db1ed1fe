#include "base/json.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/text.h"
#include "base/utf8.h"

namespace zimo {
namespace {

// Finds what is wrong with a text before a tree is built from it: deep trees
// overflow the stack when copied, and wide objects take quadratic time.
class JsonChecker : public nlohmann::json_sax<Json> {
 public:
  explicit JsonChecker(int most_keys) : most_keys_(most_keys) {}

  const Status& status() const { return status_; }

  bool null() override { return true; }
  bool boolean(bool) override { return true; }
  bool number_integer(number_integer_t) override { return true; }
  bool number_unsigned(number_unsigned_t) override { return true; }
  bool number_float(number_float_t, const string_t&) override { return true; }
  bool string(string_t&) override { return true; }
  bool binary(binary_t&) override { return true; }
  bool start_object(std::size_t) override { return Enter(); }
  bool start_array(std::size_t) override { return Enter(); }
  bool end_object() override { return Leave(); }
  bool end_array() override { return Leave(); }

  bool key(string_t&) override {
    if (++keys_[depth_] <= most_keys_) return true;
    status_ = BadInput("an object has more than ", most_keys_, " fields");
    return false;
  }

  bool parse_error(std::size_t, const std::string&,
                   const Json::exception& error) override {
    std::string_view why = error.what();
    why.remove_prefix(why.find("] ") + 2);
    status_ = BadInput("not valid JSON: ", why.substr(0, why.find("; last")));
    return false;
  }

 private:
  bool Enter() {
    if (depth_ == kMaxJsonDepth) {
      status_ = BadInput("JSON is nested deeper than ", kMaxJsonDepth);
      return false;
    }
    keys_[++depth_] = 0;
    return true;
  }

  bool Leave() {
    --depth_;
    return true;
  }

  int most_keys_;
  int depth_ = 0;
  std::array<int, kMaxJsonDepth + 1> keys_ = {};
  Status status_;
};

std::string Dump(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

// Whether `key` is `name` in any letter case, with or without its underscores.
bool Spells(std::string_view key, std::string_view name) {
  for (const char c : name) {
    const bool capital = c >= 'a' && key.starts_with(static_cast<char>(c - 32));
    if (!key.starts_with(c) && !capital && c != '_') return false;
    if (key.starts_with(c) || capital) key.remove_prefix(1);
  }
  return key.empty();
}

const Json& EmptyList() {
  static const Json* const kEmpty = new Json(Json::value_t::array);
  return *kEmpty;
}

}  // namespace

StatusOr<Json> ParseJson(std::string_view text, int most_keys) {
  if (text.size() > kMaxJsonBytes) {
    return BadInput("JSON is longer than ", kMaxJsonBytes, " bytes");
  }
  ZIMO_RETURN_IF_ERROR(CheckUtf8(text));
  JsonChecker checker(most_keys);
  if (!Json::sax_parse(text, &checker, Json::input_format_t::json,
                       /*strict=*/true, /*ignore_comments=*/true)) {
    return checker.status();
  }
  return Json::parse(text, nullptr, /*allow_exceptions=*/false,
                     /*ignore_comments=*/true);
}

std::string PrintJson(const Json& json) { return Dump(json, -1); }
std::string PrettyJson(const Json& json) { return Dump(json, 2); }

std::optional<std::int64_t> AsInteger(const Json& json) {
  if (const auto* text = json.get_ptr<const std::string*>()) {
    const std::optional<std::int64_t> quoted = ParseInteger(*text);
    return quoted ? AsInteger(*quoted) : std::nullopt;
  }
  if (!json.is_number()) return std::nullopt;
  const auto number = json.get<double>();
  if (std::abs(number) > 0x1p53 || number != std::floor(number)) {
    return std::nullopt;
  }
  return static_cast<std::int64_t>(number);
}

JsonFields::JsonFields(const Json& object) : object_(&object) {
  if (!object.is_object()) {
    status_ = BadInput("expected a JSON object, not ", object.type_name());
  }
}

const Json* JsonFields::Find(std::string_view name) const {
  if (!object_->is_object()) return nullptr;
  const Json* found = nullptr;
  for (const auto& [key, value] : object_->get_ref<const Json::object_t&>()) {
    if (value.is_null()) continue;
    if (key == name) return &value;
    if (found == nullptr && Spells(key, name)) found = &value;
  }
  return found;
}

const Json& JsonFields::Required(std::string_view name) {
  if (const Json* value = Find(name)) return *value;
  Fail(name, "is missing");
  return EmptyList();
}

int JsonFields::Int(std::string_view name, int low, int high,
                    std::optional<int> fallback) {
  if (fallback && !Has(name)) return *fallback;
  const Json& value = Required(name);
  const std::optional<std::int64_t> number = AsInteger(value);
  if (number && *number >= low && *number <= high) {
    return static_cast<int>(*number);
  }
  if (fallback && number == 0) return *fallback;  // Protobuf's "not set".
  Fail(name, Cat("must be a whole number from ", low, " to ", high, ", not ",
                 Quoted(PrintJson(value))));
  return low;
}

std::uint64_t JsonFields::Unsigned(std::string_view name,
                                   std::uint64_t fallback) {
  const Json* value = Find(name);
  if (value == nullptr) return fallback;
  if (value->is_number_integer()) return value->get<std::uint64_t>();
  if (const auto number = AsInteger(*value)) return *number;
  const std::string text = value->is_string() ? String(name) : "";
  const char* end = text.data() + text.size();
  const auto read = std::from_chars(text.data(), end, fallback);
  if (read.ec == std::errc() && read.ptr == end) return fallback;
  Fail(name, "must be a whole number");
  return fallback;
}

bool JsonFields::Flag(std::string_view name) {
  const Json* value = Find(name);
  if (value == nullptr) return false;
  if (value->is_boolean()) return value->get<bool>();
  Fail(name, "must be true or false");
  return false;
}

std::string JsonFields::String(std::string_view name,
                               std::optional<std::string_view> fallback) {
  if (fallback && !Has(name)) return std::string(*fallback);
  const Json& value = Required(name);
  if (value.is_string()) return value.get<std::string>();
  Fail(name, "must be a string");
  return {};
}

const Json& JsonFields::List(std::string_view name) {
  const Json* value = Find(name);
  if (value == nullptr) return EmptyList();
  if (value->is_array()) return *value;
  Fail(name, "must be a list");
  return EmptyList();
}

std::vector<std::string> JsonFields::Strings(std::string_view name) {
  const Json& list = List(name);
  if (!std::ranges::all_of(list, &Json::is_string)) {
    Fail(name, "must be a list of strings");
    return {};
  }
  return list.get<std::vector<std::string>>();
}

void JsonFields::Fail(std::string_view name, std::string_view why) {
  if (status_.ok()) status_ = BadInput(name, ": ", why);
}

}  // namespace zimo
