#include "monitoring/http.h"

#include "base/files.h"
#include "base/text.h"

#include <cstdlib>
#include <curl/curl.h>

#include <memory>

namespace lt::monitoring {
namespace {

constexpr std::size_t mostMebibytes = 64;

template <auto release>
struct Releaser {
    void operator()(auto* owned) const { release(owned); }
};

std::size_t keepBody(char* bytes, std::size_t /*one*/, std::size_t count, void* into)
{
    auto& body = *static_cast<std::string*>(into);
    if (body.size() + count > mostMebibytes << 20)
        return 0;
    body.append(bytes, count);
    return count;
}

Result<std::string> secretIn(const std::string& file, const char* setting)
{
    if (file.empty())
        return {};
    const std::string text = readFile(file, largestSettingsFile).value_or("");
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    std::string secret(trimmed(text.substr(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0)));
    if (secret.empty() || secret != printableLine(secret))
        return failure(i18n("The secret for Prometheus can't be read."),
                       i18n("The setting %1 must name a file of one line that you may read.", setting));
    return secret;
}

std::string formText(CURL* transfer, const HttpRequest& request)
{
    std::string text;
    for (const auto& [key, value] : request.form) {
        const std::unique_ptr<char, Releaser<curl_free>> escaped(
            curl_easy_escape(transfer, value.data(), static_cast<int>(value.size())));
        text.append(text.empty() ? "" : "&").append(key).append("=").append(escaped.get());
    }
    return text;
}

CURLcode perform(CURL* transfer, const std::stop_token& stop)
{
    const std::unique_ptr<CURLM, Releaser<curl_multi_cleanup>> loop(curl_multi_init());
    const std::stop_callback wake(stop, [&loop] { curl_multi_wakeup(loop.get()); });
    curl_multi_add_handle(loop.get(), transfer);
    int running = 0;
    while (!stop.stop_requested() && curl_multi_perform(loop.get(), &running) == CURLM_OK && running > 0)
        curl_multi_poll(loop.get(), nullptr, 0, 1000, nullptr);
    const CURLMsg* done = curl_multi_info_read(loop.get(), &running);
    const CURLcode result = done ? done->data.result : CURLE_ABORTED_BY_CALLBACK;
    curl_multi_remove_handle(loop.get(), transfer);
    return result;
}

Problem transferProblem(CURLcode code, Seconds timeout)
{
    const auto check = [](const char* setting) { return i18n("Check the setting %1.", setting); };
    switch (code) {
    case CURLE_OPERATION_TIMEDOUT:
        return {i18n("Prometheus didn't answer within %1.", durationText(timeout)),
                i18n("Ask for fewer days, or raise the setting %1.", "prometheus.timeout_seconds")};
    case CURLE_WRITE_ERROR:
        return {i18n("Prometheus's answer is larger than %1 MiB.", mostMebibytes), check("prometheus.url")};
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE:
        return {i18n("Prometheus's certificate can't be verified."), check("prometheus.ca_file")};
    case CURLE_SSL_CERTPROBLEM:
        return {i18n("The client certificate for Prometheus can't be used."), check("prometheus.cert_file")};
    default:
        return {i18n("Prometheus can't be reached (%1).", curl_easy_strerror(code)), check("prometheus.url")};
    }
}

Problem statusProblem(long status)
{
    if (status == 401 || status == 403)
        return {i18n("Prometheus refused the login (HTTP %1).", status),
                i18n("Check its user, password, token and tenant in the settings.")};
    if (status / 100 == 3)
        return {i18n("Prometheus's address redirects to another, which is never followed."),
                i18n("Put the final address in the setting %1.", "prometheus.url")};
    return {i18n("Prometheus answered with an error (HTTP %1).", status),
            status == 404 ? i18n("Check the setting %1.", "prometheus.url")
                          : i18n("Try again later, or ask for fewer days.")};
}

} // namespace

Result<std::string> fetch(const PrometheusAccess& access, const HttpRequest& request,
                          const std::stop_token& stop)
{
    const auto password = secretIn(access.passwordFile, "prometheus.password_file");
    const auto token = secretIn(access.bearerTokenFile, "prometheus.bearer_token_file");
    if (!password || !token)
        return failure((password ? token : password).error());
    // To libcurl, no time is no limit.
    if (request.limit <= Milliseconds(0))
        return failure(transferProblem(CURLE_OPERATION_TIMEDOUT, access.timeout));

    std::string body;
    const std::unique_ptr<curl_slist, Releaser<curl_slist_free_all>> headers(
        access.tenant.empty() ? nullptr
                              : curl_slist_append(nullptr, ("X-Scope-OrgID: " + access.tenant).c_str()));
    static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
    const std::unique_ptr<CURL, Releaser<curl_easy_cleanup>> transfer(curl_easy_init());
    if (started != CURLE_OK || !transfer)
        return failure(transferProblem(CURLE_FAILED_INIT, access.timeout));
    const auto set = [&](CURLoption option, auto value) { curl_easy_setopt(transfer.get(), option, value); };
    const auto setText = [&](CURLoption option, const std::string& text) {
        if (!text.empty())
            set(option, text.c_str());
    };
    const std::string form = formText(transfer.get(), request);
    setText(CURLOPT_URL, access.url + request.path + (request.post ? "" : "?" + form));
    setText(CURLOPT_COPYPOSTFIELDS, request.post ? form : "");
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_USERAGENT, "LinkTriage");
    set(CURLOPT_ACCEPT_ENCODING, "");
    set(CURLOPT_TIMEOUT_MS, static_cast<long>(request.limit.count()));
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_QUICK_EXIT, 1L); // don't wait for a name server that hangs
    set(CURLOPT_WRITEFUNCTION, keepBody);
    set(CURLOPT_WRITEDATA, &body);
    set(CURLOPT_HTTPHEADER, headers.get());
    set(CURLOPT_HTTPAUTH, token->empty() ? CURLAUTH_BASIC : CURLAUTH_BEARER);
    setText(CURLOPT_USERNAME, access.user);
    setText(CURLOPT_PASSWORD, *password);
    setText(CURLOPT_XOAUTH2_BEARER, *token);
    const char* authorities = std::getenv("SSL_CERT_FILE");
    const std::string caFile = access.caFile.empty() && authorities ? authorities : access.caFile;
    setText(CURLOPT_CAINFO, caFile);
    if (caFile.empty())
        set(CURLOPT_SSL_OPTIONS, long{CURLSSLOPT_NATIVE_CA}); // Windows keeps its authorities in no file
    setText(CURLOPT_SSLCERT, access.certificateFile);
    setText(CURLOPT_SSLKEY, access.keyFile);
    set(CURLOPT_KEYPASSWD, ""); // else OpenSSL asks on the terminal

    if (const CURLcode code = perform(transfer.get(), stop); code != CURLE_OK)
        return failure(transferProblem(code, access.timeout));
    long status = 0;
    curl_easy_getinfo(transfer.get(), CURLINFO_RESPONSE_CODE, &status);
    if (status != 200)
        return failure(statusProblem(status));
    return body;
}

} // namespace lt::monitoring
