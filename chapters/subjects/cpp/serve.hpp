// The line protocol. Copy this file beside your adapter, and give each of your types a `Wire`.
#pragma once

#include <cstdlib>
#include <functional>
#include <iostream>
#include <map>
#include <optional>
#include <sstream>
#include <string>
#include <tuple>
#include <type_traits>

namespace lab {

// How a type is read from a request and written to an answer. This one is for numbers.
template <class T> struct Wire {
    static T read(std::istream& in) {
        std::string word;
        in >> word;
        // Unlike `>>`, this reads "Infinity" and "NaN".
        return static_cast<T>(std::strtod(word.c_str(), nullptr));
    }
    static void write(std::ostream& out, T value) { out << value << ' '; }
};

template <class T> T read(std::istream& in) { return Wire<T>::read(in); }
template <class T> void write(std::ostream& out, const T& value) { Wire<T>::write(out, value); }

template <> struct Wire<std::string> {
    static std::string read(std::istream& in) {
        std::string word;
        in >> word;
        return word;
    }
};

// An empty result is a miss or a refusal.
template <class T> struct Wire<std::optional<T>> {
    static void write(std::ostream& out, const std::optional<T>& value) {
        if (value) lab::write(out, *value);
        else out << "none";
    }
};

template <class... T> struct Wire<std::tuple<T...>> {
    // Braces are evaluated from left to right. The arguments of a call need not be.
    static std::tuple<T...> read(std::istream& in) { return {lab::read<T>(in)...}; }
    static void write(std::ostream& out, const std::tuple<T...>& values) {
        std::apply([&](const T&... value) { (lab::write(out, value), ...); }, values);
    }
};

// Throw this for a convention that the library lacks.
struct Unsupported {};

// Made from a lambda, whose parameters say what to read.
struct Operation {
    std::function<void(std::istream&, std::ostream&)> answer;

    template <class Lambda> Operation(Lambda lambda) : Operation(lambda, &Lambda::operator()) {}

    template <class Lambda, class Result, class... Arguments>
    Operation(Lambda lambda, Result (Lambda::*)(Arguments...) const)
        : answer([lambda](std::istream& in, std::ostream& out) {
              write(out, std::apply(lambda, read<std::tuple<std::decay_t<Arguments>...>>(in)));
          }) {}
};

// Greets the lab, and answers it until its input ends. `settings` are the precision and any promises.
inline void serve(const std::string& settings, const std::map<std::string, Operation>& operations) {
    std::cout.precision(17);
    std::cout << "driftlab protocol=1 " << settings;
    for (const auto& operation : operations) std::cout << ' ' << operation.first;
    std::cout << std::endl;
    for (std::string line; std::getline(std::cin, line); std::cout << std::endl) {
        std::istringstream request(line);
        try {
            operations.at(read<std::string>(request)).answer(request, std::cout);
        } catch (const Unsupported&) {
            std::cout << "unsupported";
        } catch (const std::exception& error) {
            std::cout << "error " << error.what();
        }
    }
}

}  // namespace lab
