#include "cli/command.h"

#include <algorithm>
#include <cmath>
#include <concepts>
#include <csignal>
#include <cstddef>
#include <exception>
#include <iostream>
#include <new>

#include "CLI/CLI.hpp"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/input_file.h"
#include "base/json.h"
#include "base/thread_pool.h"
#include "base/version.h"
#include "cli/output.h"

namespace zimo {
namespace {

constexpr int kFailed = 1;
constexpr int kBadUsage = 2;

// A whole number may also be written as in 2e6, while that is exact.
template <std::integral T>
bool ReadNumber(const std::string& text, T& number) {
  if (absl::SimpleAtoi(text, &number)) return true;
  double real = 0;
  return absl::StrContainsIgnoreCase(text, 'e') &&
         !absl::StrContainsIgnoreCase(text, 'x') &&
         absl::SimpleAtod(text, &real) && std::abs(real) <= 0x1p53 &&
         real == std::trunc(real) &&
         absl::SimpleAtoi(absl::StrCat(std::llround(real)), &number);
}

bool ReadNumber(const std::string& text, double& number) {
  return absl::SimpleAtod(text, &number);
}

template <typename T>
void AddNumber(CLI::App& app, const std::string& name, T& value, T low, T high,
               const std::string& help) {
  // CLI11 would read 010 as octal, wrap negative seeds and let NaN through.
  const auto read = [=, &value](const std::string& text) {
    T number = 0;
    if (ReadNumber(text, number) && number >= low && number <= high) {
      value = number;
      return;
    }
    throw CLI::ValidationError(absl::StrCat(
        name, " must be a ", std::floating_point<T> ? "" : "whole ",
        "number from ", low, " to ", high, ", not ", Quoted(text)));
  };
  CLI::Option* option = app.add_option_function<std::string>(name, read, help);
  option->type_name("N");
  if (value >= low) option->default_str(absl::StrCat(value));
}

void AppendName(std::string* text, const CommandEntry& command) {
  absl::StrAppend(text, command.name);
}

int Report(const Status& status) {
  if (status.ok()) return 0;
  std::cerr << "zimo: " << status.message() << "\n";
  return status.code() == StatusCode::kBadInput ? kBadUsage : kFailed;
}

Status RunGuarded(Command& command, const Flags& flags) {
  try {
    ZIMO_RETURN_IF_ERROR(
        Decode(StreamOf("", ""), flags.encoding()).status().In("--encoding"));
    ZIMO_RETURN_IF_ERROR(CheckFileUse(command.Files()));
    const Status status = command.Run(flags);
    const Status flushed = FlushOutput();
    return status.ok() ? flushed : status;
  } catch (const std::bad_alloc&) {
    return Failure("out of memory; try fewer tables or threads");
  } catch (const std::exception& error) {
    return Failure(error.what());
  }
}

// CLI11 takes a value in square brackets, such as the meld "[111m]", for a list
// and drops them. Its own escape for that is to write each character twice.
std::string Escaped(std::string_view argument) {
  const std::size_t equals = argument.find('=');
  const bool joined = argument.starts_with("--") && equals != argument.npos;
  const std::string_view value = argument.substr(joined ? equals + 1 : 0);
  if (!value.starts_with('[') || !value.ends_with(']')) {
    return std::string(argument);
  }
  std::string escaped(argument.substr(0, argument.size() - value.size()));
  for (const char c : value) escaped.append(2, c);
  return escaped;
}

}  // namespace

void Flags::Switch(const std::string& name, bool& value,
                   const std::string& help) {
  app_->add_flag(name, value, help);
}

void Flags::Text(const std::string& name, std::string& value,
                 const std::string& help) {
  app_->add_option(name, value, help)->capture_default_str();
}

void Flags::Texts(const std::string& name, std::vector<std::string>& values,
                  const std::string& help, bool several) {
  app_->add_option(name, values, help)
      ->allow_extra_args(several || !name.starts_with('-'));
}

void Flags::Number(const std::string& name, int& value, int low, int high,
                   const std::string& help) {
  AddNumber(*app_, name, value, low, high, help);
}

void Flags::Number(const std::string& name, std::int64_t& value,
                   std::int64_t low, std::int64_t high,
                   const std::string& help) {
  AddNumber(*app_, name, value, low, high, help);
}

void Flags::Number(const std::string& name, double& value, double low,
                   double high, const std::string& help) {
  AddNumber(*app_, name, value, low, high, help);
}

void Flags::Rules(std::string& rules) {
  Text("--rules", rules,
       "PRESET[:option=value,...], or a .textproto or .json file; see `zimo "
       "rules`");
}

void Flags::Seed(std::uint64_t& seed) {
  AddNumber<std::uint64_t>(*app_, "--seed", seed, 0, UINT64_MAX,
                           "The same seed gives the same walls");
}

void Flags::Threads(int& threads) {
  Number("--threads", threads, 1, kMaxThreads, "Threads to work on");
}

void Flags::AnyRules(bool& any_rules) {
  Switch("--any-rules", any_rules,
         "Let a bot play rules it was not trained on");
}

void Flags::Strict(bool& strict) {
  Switch("--strict", strict, "Refuse a request that has an unknown field");
}

void Flags::Json(bool& json) {
  Switch("--json", json, "Print only JSON on standard output");
}

void Flags::Require(const std::string& name) {
  app_->get_option(name)->required();
}

void Flags::HideDefault(const std::string& name) {
  app_->get_option(name)->default_str("");
}

void Flags::Exclude(const std::string& name, const std::string& other) {
  app_->get_option(name)->excludes(other);
}

void Flags::Examples(const std::string& lines) {
  app_->footer("Examples:\n" + lines);
}

bool Flags::Given(const std::string& name) const {
  return app_->count(name) > 0;
}

std::string Flags::encoding() const {
  return app_->get_option("--encoding")->as<std::string>();
}

int RunCommandLine(std::span<const CommandEntry> commands, int argc,
                   char** argv) {
  // A closed pipe or a file-size limit then gives an error, not a silent death.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  CLI::App app(
      "A reinforcement-learning environment for regional Chinese mahjong.",
      "zimo");
  app.set_version_flag("--version", absl::StrCat("zimo ", kVersion));
  app.get_formatter()->enable_footer_formatting(false);
  app.require_subcommand(0, 1);
  std::vector<std::unique_ptr<Command>> made;
  std::vector<CLI::App*> parsers;
  for (const CommandEntry& entry : commands) {
    parsers.push_back(app.add_subcommand(std::string(entry.name),
                                         std::string(entry.summary)));
    made.push_back(entry.make());
    Flags flags(*parsers.back());
    made.back()->Declare(flags);
    parsers.back()
        ->add_option("--encoding")
        ->type_name("TEXT")
        ->description(
            "Of text that has no byte-order mark, such as GBK; UTF-8 by "
            "default");
  }
  app.footer(
      "`zimo COMMAND --help` describes each. In a checkout, ./zimo also "
      "takes test,\n"
      "test-browser, fuzz, lint, format, python, package, wasm and bazel.");

  if (argc > 1 && argv[1][0] != '-' &&
      std::ranges::count(commands, std::string_view(argv[1]),
                         &CommandEntry::name) == 0) {
    return Report(BadInput("unknown command ", Quoted(argv[1]),
                           "; choose from ",
                           absl::StrJoin(commands, ", ", AppendName)));
  }
  try {
    std::vector<std::string> last_first;
    for (int i = argc - 1; i > 0; --i) last_first.push_back(Escaped(argv[i]));
    app.parse(last_first);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    return Report(BadInput(error.what(), "; see --help"));
  }
  for (std::size_t i = 0; i < made.size(); ++i) {
    if (parsers[i]->parsed()) {
      return Report(RunGuarded(*made[i], Flags(*parsers[i])));
    }
  }
  std::cerr << app.help();
  return kBadUsage;
}

}  // namespace zimo
