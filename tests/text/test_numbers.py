"""Numbers in any spelling."""

from fractions import Fraction

import pytest

from audit.checks.values import numbers_in

SPELLINGS = """
三点五 = 3.5 ; 两百五 = 250 ; 一百二 = 120 ; 一百零二 = 102 ; 1.5万 = 15000 ; 1万5 = 15000 ; 三万五千 = 35000
十五 = 15 ; 半斤 = 1/2 ; 一半 = 1/2 ; 三分之一 = 1/3 ; 负五 = -5 ; 零下三度 = -3 ; 百分之五 = 0.05 ; 千分之三 = 0.003
３．５ = 3.5 ; 壹佰貳拾叁 = 123 ; 廿三 = 23 ; 壹佰廿 = 120 ; 俩 = 2 ; 八折 = 0.8 ; 八五折 = 0.85 ; 三成 = 0.3
三块五 = 3.5 ; 幺三八 = 138 ; 两斤半 = 2.5 ; 一米八 = 1.8 ; 一斤二两 = 1.2 ; 十二块八毛五 = 12.85 ; 三块零五分 = 3.05
两个半小时 = 2.5 ; 二〇二六年 = 2026 ; 一亿零三万 = 100030000 ; 一千二百万亿 = 1200000000000000 ; 三点五万 = 35000
二十点一三 = 20.13 ; 二十多万 = 200000 ; 一又二分之一 = 1.5 ; 一百又三分之一 = 301/3 ; 负三分之一 = -1/3
百分之一百点五 = 1.005 ; 两打 = 24 ; 半打 = 6 ; 2打 = 24 ; ５/３ = 5/3 ; 3千2百 = 3200 ; 2万3千5 = 23500
1,234万 = 12340000 ; 负1.5万 = -15000 ; 1万2千3百45 = 12345 ; 一万零五百 = 10500 ; 十万 = 100000 ; 两千零八 = 2008
零点零五 = 0.05 ; 四分之 三 = 3/4 ; 1 万 = 10000 ; 三千五百米 = 3500 ; 一百一十一 = 111 ; 二百〇五 = 205
九千九百九十九万九千 = 99999000 ; 1亿2000万 = 120000000 ; 3.5亿 = 350000000 ; 一千点五 = 1000.5 ; 5点5 = 5.5
十二点五六 = 12.56 ; 百分之2.5 = 0.025 ; 2.5分之1 = 0.4 ; １，２３４ = 1234 ; －３ = -3 ; three and a half = 3.5
a dozen = 12 ; half a dozen = 6 ; two dozen = 24 ; 1,500 = 1500 ; 1.5k = 1500 ; 5% = 0.05 ; 5% = 5 ; twenty-five = 25
a hundred and one = 101 ; two hundred thousand = 200000 ; 2 hundred thousand = 200000 ; 1.2b = 1200000000
one million two hundred thousand and five = 1200005 ; two and a half million = 2500000
a million and a half = 1500000 ; three quarters = 3/4 ; a fifth = 1/5 ; twenty-one fifths = 21/5
one over twenty = 1/20 ; three out of five = 3/5 ; one hundred and three and two thirds = 311/3
three twenty-fifths = 3/25 ; one-half = 1/2 ; five hundredths = 0.05 ; four and one half = 4.5 ; 4 and 3/4 = 4.75
3 1/2 = 3.5 ; 2½ = 2.5 ; point five = 0.5 ; zero point oh five = 0.05 ; three point one four = 3.14
one point two five million = 1250000 ; 1 / 4 = 1/4 ; minus two = -2 ; negative 3.5 = -3.5 ; -1/2 = -1/2
1 234 567 = 1234567 ; 1.234,5 = 1234.5 ; 3,5 = 3.5 ; twenty-first = 21 ; 3rd = 3 ; a couple = 2 ; twice = 2
fifty percent = 0.5 ; nineteen ninety-nine = 1999 ; five grand = 5000 ; 3.5 km = 3500 m = 3500 ; **3,500** 米 = 3500
1e-06 = 1/1000000 ; 3.5×10^3 = 3500 ; 3{,}500 = 3500 ; 3.5 \\times 10^{3} = 3500 ; 10² = 100 ; 2.5E3 = 2500
3.5×10⁻³ = 0.0035 ; 1 ft 6 in = 1.5 ; 5 ft 4 in = 16/3 ; 322 millions = 322000000
a thirty second clip = 30 ; a twenty dollar bill = 20 ; 七点半两位 = 2 ; 20多万 = 200000 ; 三个亿 = 300000000
负三个亿 = -300000000 ; 负二十多万 = -200000 ; -3个亿 = -300000000 ; 四万万 = 400000000
"""
NO_NUMBER = [
    "算一下",
    "一起去",
    "十分感谢",
    "千万别忘",
    "万一丢了",
    "统一处理",
    "中国大陆",
    "收拾队伍",
    "买零食",
    "百度一下",
    "which one",
]


@pytest.mark.parametrize("entry", SPELLINGS.strip().replace("\n", " ; ").split(" ; "))
def test_a_spelling_is_read(entry):
    text, _, value = entry.rpartition(" = ")
    assert Fraction(value) in numbers_in(text)


@pytest.mark.parametrize("text", NO_NUMBER)
def test_an_ordinary_word_holds_no_number(text):
    assert numbers_in(text) == []


@pytest.mark.parametrize(
    ("text", "value"),
    [("500", 50), ("1,500", 500), ("3.25", 25), ("三点五", 5), ("二两", 22), ("两斤半", 2), ("负五", 5), ("3-5", -5)],
)
def test_a_part_of_a_number_is_not_read(text, value):
    assert value not in numbers_in(text)


def test_readings_come_in_order_of_position():
    assert numbers_in("3.5 km = 3500 m, 不是两百") == [Fraction(7, 2), 3500, 200]


def test_both_readings_of_a_thousand_before_a_unit():
    assert numbers_in("三千米") == [3000, 3]


def test_a_rough_number_gives_both_ends():
    assert numbers_in("两三百") == [200, 300]


def test_an_endless_run_of_digits_is_not_a_number():
    assert numbers_in("9" * 10_000) == []


def test_a_dash_between_spaces_joins_no_fraction():
    assert numbers_in("option 3 - half price")[0] == 3
