#pragma once

// Structs to JSON and back from one list of fields. Heavy: include it from source files only.
//
//     void fields(auto& io, Cable& cable)
//     {
//         io("serial", cable.serial);            // required, unless an optional or a container
//         io.defaulted("metres", cable.metres);  // left out at its type's default, and may be missing
//     }
//
// Keys that a reader doesn't know are ignored, so that fields can be added.

#include "base/clock.h"
#include "base/names.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <map>
#include <optional>
#include <stdexcept>
#include <utility>
#include <variant>
#include <vector>

namespace lt::json {

/// An object's members in their order. The library's own copies every value, deeply, each time it grows.
template <class Key, class T, class Less, class Allocator>
struct Members : nlohmann::ordered_map<Key, T, Less, Allocator> {
    using Base = nlohmann::ordered_map<Key, T, Less, Allocator>;
    using Base::Base;

    template <class Name>
    T& operator[](Name&& name)
    {
        makeRoomFor(name);
        return Base::operator[](std::forward<Name>(name));
    }

    template <class Name>
    auto emplace(Name&& name, T&& value)
    {
        makeRoomFor(name);
        return Base::emplace(std::forward<Name>(name), std::move(value));
    }

private:
    void makeRoomFor(const auto& name)
    {
        if (this->size() < this->capacity() || this->find(name) != this->end())
            return;
        typename Base::Container larger;
        larger.reserve(std::max<std::size_t>(4, 4 * this->size()));
        for (auto& [key, value] : *this)
            larger.emplace_back(key, std::move(value));
        this->swap(larger);
    }
};

using Value = nlohmann::basic_json<Members>;

/// Thrown by parse and decode. Catch it where the text comes in.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Parses untrusted text, with bounded nesting.
Value parse(std::string_view text);

/// One line without its line break, or an indented document. Invalid UTF-8 is replaced.
std::string dump(const Value& value, int indent = -1);

inline Value textOrNull(const std::string& text)
{
    return text.empty() ? Value() : Value(text);
}

template <class T, template <class...> class Template>
inline constexpr bool isA = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool isA<Template<Arguments...>, Template> = true;

/// Numbers by name, in a container of their own.
template <class T>
concept Counts = requires(T counts)
{
    counts.add(std::string_view(), std::uint64_t{});
};

template <class T>
Value encode(const T& value);
/// `source` is a Value, or anything that can be looked into in the same way.
template <class T>
void decode(const auto& source, T& value);

void forEachItem(const Value& array, const auto& visit)
{
    for (const Value& item : array)
        visit(item);
}

void forEachMember(const Value& object, const auto& visit)
{
    for (const auto& item : object.items())
        visit(item.key(), item.value());
}

inline const Value* memberOf(const Value& object, const char* key)
{
    const auto found = object.find(key);
    return found == object.end() ? nullptr : &*found;
}

struct Writer {
    Value& object;

    template <class T>
    void operator()(const char* key, const T& value)
    {
        if constexpr (isA<T, std::optional>) {
            if (value)
                object[key] = encode(*value);
        } else if constexpr (isA<T, std::vector> || isA<T, std::map> || Counts<T>) {
            if (value.begin() != value.end())
                object[key] = encode(value);
        } else {
            object[key] = encode(value);
        }
    }

    template <class T>
    void defaulted(const char* key, const T& value)
    {
        if (value != T{})
            (*this)(key, value);
    }

    /// Always written; where it is missing, the reader keeps the value it has.
    template <class T>
    void overridable(const char* key, const T& value)
    {
        object[key] = encode(value);
    }
};

template <class Source>
struct ReaderOf {
    const Source& object;

    template <class T>
    void operator()(const char* key, T& value)
    {
        constexpr bool required =
            !isA<T, std::optional> && !isA<T, std::vector> && !isA<T, std::map> && !Counts<T>;
        if (!overridable(key, value) && required)
            throw Error(std::string(key) + " is missing");
    }

    template <class T>
    void defaulted(const char* key, T& value)
    {
        overridable(key, value);
    }

    /// False where the key is missing.
    template <class T>
    bool overridable(const char* key, T& value)
    {
        const auto found = memberOf(object, key);
        try {
            if (found)
                decode(*found, value);
            return static_cast<bool>(found);
        } catch (const Error& error) {
            throw Error(std::string(key) + ": " + error.what());
        }
    }
};

using Reader = ReaderOf<Value>;

inline void expect(bool holds, const char* wanted)
{
    if (!holds)
        throw Error(std::string("expected ") + wanted);
}

template <class Enum>
Enum decodeName(const std::string& name)
{
    if (const auto value = parseName<Enum>(name))
        return *value;
    std::string known;
    for (const auto each : namesOf(Enum{}))
        known.append(known.empty() ? "" : ", ").append(each);
    throw Error("\"" + name.substr(0, 40) + "\" is none of " + known);
}

template <class T>
Value encode(const T& value)
{
    if constexpr (std::is_enum_v<T>) {
        return nameOf(value);
    } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
        return value;
    } else if constexpr (std::is_same_v<T, Instant>) {
        return value.time_since_epoch().count();
    } else if constexpr (isA<T, std::chrono::duration>) {
        return value.count();
    } else if constexpr (isA<T, std::optional>) {
        return value ? encode(*value) : Value();
    } else if constexpr (isA<T, std::vector>) {
        auto array = Value::array();
        for (const auto& item : value)
            array.push_back(encode(item));
        return array;
    } else {
        auto object = Value::object();
        if constexpr (isA<T, std::map> || Counts<T>) {
            for (const auto& [key, item] : value)
                object[std::string(key)] = encode(item);
        } else if constexpr (isA<T, EnumMap>) {
            [&]<class Enum, class Item>(const EnumMap<Enum, Item>& map) {
                for (const Enum key : valuesOf<Enum>())
                    object[std::string(nameOf(key))] = encode(map[key]);
            }(value);
        } else {
            Writer writer{object};
            fields(writer, const_cast<T&>(value)); // the one field list serves both ways
        }
        return object;
    }
}

template <class T>
void decode(const auto& source, T& value)
{
    if constexpr (std::is_enum_v<T>) {
        expect(source.is_string(), "a name");
        value = decodeName<T>(source.template get<std::string>());
    } else if constexpr (std::is_same_v<T, bool>) {
        expect(source.is_boolean(), "true or false");
        value = source.template get<bool>();
    } else if constexpr (std::is_integral_v<T>) {
        expect(source.is_number_integer(), "a whole number");
        expect(source.is_number_unsigned() ? std::in_range<T>(source.template get<std::uint64_t>())
                                           : std::in_range<T>(source.template get<std::int64_t>()),
               std::is_unsigned_v<T> ? "a count of 0 or more, within range" : "a number within range");
        value = source.template get<T>();
        // Ports, units and steps are ints. No sum or difference of two can then overflow.
        if constexpr (std::is_same_v<T, int>)
            expect(value >= -1'000'000'000 && value <= 1'000'000'000, "a number within range");
    } else if constexpr (std::is_floating_point_v<T>) {
        expect(source.is_number() && std::isfinite(source.template get<T>()), "a number");
        value = source.template get<T>();
    } else if constexpr (std::is_same_v<T, std::string>) {
        expect(source.is_string(), "text");
        value = source.template get<std::string>();
    } else if constexpr (std::is_same_v<T, Instant>) {
        Milliseconds sinceEpoch{};
        decode(source, sinceEpoch);
        expect(sinceEpoch.count() >= 0 && sinceEpoch < std::chrono::years(8000),
               "a time in milliseconds since 1970");
        value = Instant(sinceEpoch);
    } else if constexpr (isA<T, std::chrono::duration>) {
        typename T::rep count{};
        decode(source, count);
        value = T(count);
    } else if constexpr (isA<T, std::optional>) {
        if (source.is_null())
            value.reset();
        else
            decode(source, value.emplace());
    } else if constexpr (isA<T, std::vector>) {
        expect(source.is_array(), "a list");
        value.clear();
        forEachItem(source, [&](const auto& item) { decode(item, value.emplace_back()); });
    } else {
        expect(source.is_object(), "an object");
        ReaderOf<std::remove_cvref_t<decltype(source)>> reader{source};
        if constexpr (isA<T, std::map>) {
            forEachMember(source, [&](std::string_view key, const auto& item) {
                decode(item, value[std::string(key)]);
            });
        } else if constexpr (Counts<T>) {
            forEachMember(source, [&](std::string_view key, const auto& item) {
                std::uint64_t count = 0;
                decode(item, count);
                value.add(key, count);
            });
        } else if constexpr (isA<T, EnumMap>) {
            [&]<class Enum, class Item>(EnumMap<Enum, Item>& map) {
                forEachMember(source, [&](std::string_view key, const auto&) {
                    const std::string name(key);
                    reader.overridable(name.c_str(), map[decodeName<Enum>(name)]);
                });
            }(value);
        } else {
            fields(reader, value);
        }
    }
}

template <class T>
T decoded(const auto& source)
{
    T value{};
    decode(source, value);
    return value;
}

/// Adds a variant's fields to `object`, with its alternative's `tag` under `key`.
template <class... Kinds>
void encodeTagged(Value& object, const char* key, const std::variant<Kinds...>& variant)
{
    std::visit(
        [&]<class Kind>(const Kind& kind) {
            object[key] = Kind::tag;
            Writer writer{object};
            fields(writer, const_cast<Kind&>(kind));
        },
        variant);
}

/// False where no alternative has the object's tag.
template <class Source, class... Kinds>
bool decodeTagged(const Source& object, const char* key, std::variant<Kinds...>& variant)
{
    expect(object.is_object(), "an object");
    std::string tag;
    ReaderOf<Source>{object}(key, tag);
    return ((tag == Kinds::tag && (variant = decoded<Kinds>(object), true)) || ...);
}

} // namespace lt::json
