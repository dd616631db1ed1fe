// What a service's operators see: its metrics, its log of errors and reloads,
// and its log of decisions. Thread-safe.

#ifndef ZIMO_SERVE_SERVICE_MONITOR_H_
#define ZIMO_SERVE_SERVICE_MONITOR_H_

#include <chrono>
#include <string>
#include <string_view>

#include "base/json_fwd.h"
#include "base/status.h"
#include "serve/decide_service.h"
#include "serve/http_message.h"
#include "serve/line_log.h"
#include "serve/service_metrics.h"

namespace zimo {

struct LogPaths {
  std::string errors;     // Empty for standard error.
  std::string decisions;  // Empty for no log.
};

class ServiceMonitor {
 public:
  explicit ServiceMonitor(LogPaths paths);
  // Tells the error log how many lines were dropped, if any were.
  ~ServiceMonitor();

  // May be called again, after the files have been rotated.
  Status OpenLogs();
  bool logs_decisions() const { return !paths_.decisions.empty(); }

  // Prints a line for a person on standard error, unless that would block.
  void Announce(std::string text);
  // `request` is whole, with the service's defaults in it.
  void Decided(Json request, const Json& answer);
  void Answered(std::string_view route, const HttpResponse& response,
                std::chrono::duration<double> latency);
  void Failed(const Json& error);
  void Reloaded(const DecideService::Reloaded& reloaded);

  HttpResponse Metrics() const;

 private:
  void Report(const Json& event);

  const LogPaths paths_;
  ServiceMetrics metrics_;
  LineLog standard_error_;
  LineLog errors_;
  LineLog decisions_;
};

}  // namespace zimo

#endif  // ZIMO_SERVE_SERVICE_MONITOR_H_
