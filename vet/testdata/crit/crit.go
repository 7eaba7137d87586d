package crit

import "github.com/shadowtick/shadowtick/fixed"

func Hit(damage, factor fixed.Q32) fixed.Q32 { return damage*factor + 5 }
