package tables

import (
	"reflect"

	"github.com/shadowtick/shadowtick/internal/hook"
)

func init() {
	hook.RowOfKey = func(value any) reflect.Type {
		if key, ok := value.(interface{ rowType() reflect.Type }); ok {
			return key.rowType()
		}
		return nil
	}
}
