// Package protocol is the Go side of adapters/trials/runner.py.
package protocol

import (
	"bufio"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"reflect"
	"strconv"
	"strings"
	"time"
)

var errLength = errors.New("Go cannot pass this length")

// Serve answers each request with the function of that name, whose last result is an error.
func Serve(functions map[string]any) {
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(nil, 1<<30)
	for lines.Scan() {
		words := strings.Fields(lines.Text())
		elapsed, outcome := call(reflect.ValueOf(functions[words[0]]), words[1:])
		fmt.Println(elapsed.Nanoseconds(), outcome)
	}
}

func call(function reflect.Value, words []string) (time.Duration, string) {
	var arguments []reflect.Value
	for index := range function.Type().NumIn() {
		argument := reflect.New(function.Type().In(index)).Elem()
		if err := decode(argument, words[index]); err != nil {
			return 0, fmt.Sprint("error ", err)
		}
		arguments = append(arguments, argument)
	}
	start := time.Now()
	results := function.Call(arguments)
	elapsed := time.Since(start)

	results, err := results[:len(results)-1], results[len(results)-1].Interface()
	switch {
	case fmt.Sprint(err) == "can't verify opening proof":
		return elapsed, "false"
	case err != nil:
		return elapsed, fmt.Sprint("error ", err)
	case len(results) == 0:
		return elapsed, "true"
	}
	var bytes []byte
	for _, result := range results {
		bytes = flatten(bytes, result)
	}
	return elapsed, fmt.Sprintf("0x%x", bytes)
}

func decode(value reflect.Value, word string) error {
	switch value.Kind() {
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		return decode(value.Elem(), word)
	case reflect.Slice:
		items := strings.FieldsFunc(word, func(sign rune) bool { return strings.ContainsRune("[,]", sign) })
		value.Set(reflect.MakeSlice(value.Type(), len(items), len(items)))
		for index, item := range items {
			if err := decode(value.Index(index), item); err != nil {
				return err
			}
		}
		return nil
	case reflect.Uint64:
		number, err := strconv.ParseUint(word, 10, 64)
		value.SetUint(number)
		return err
	default:
		if len(word) != 2+2*value.Len() {
			return errLength
		}
		_, err := hex.Decode(value.Bytes(), []byte(word[2:]))
		return err
	}
}

func flatten(bytes []byte, value reflect.Value) []byte {
	switch value.Kind() {
	case reflect.Pointer:
		return flatten(bytes, value.Elem())
	case reflect.Uint8:
		return append(bytes, byte(value.Uint()))
	}
	for index := range value.Len() {
		bytes = flatten(bytes, value.Index(index))
	}
	return bytes
}
