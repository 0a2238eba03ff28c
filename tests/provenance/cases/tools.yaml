# The tools that the cases in this folder call. An argument is its description, or its schema.
convert: {value: "", from_unit: &units {enum: [mm, cm, m, km, in, ft, mi, g, kg, t, jin, liang, oz, lb, mL, L, gal, m2, mu, km/h, mph, m/s, celsius, fahrenheit, kelvin, s, min, h, MB, GB]}, to_unit: *units}
exchange: {amount: "", base: "Currency to sell", quote: "Currency to buy"}
weather: {city: "", unit: {enum: [celsius, fahrenheit], default: celsius}, days: {description: Days to forecast, default: 3}, units: {enum: [metric, imperial]}, lang: "", latitude: "", longitude: ""}
pay: {payee: "", amount: "", currency: "ISO 4217 code", account: "Account number", memo: "", method: {enum: [credit_card, debit_card, bank_transfer, alipay, wechat_pay, cash]}}
charge: {amount_cents: "", customer_id: "", installments: ""}
tuikuan: {order_id: 订单号, amount: 退款金额（元）, amount_fen: 金额, reason: {enum: [damaged, late, wrong_item, changed_mind]}, channel: {enum: [1, 2, 3], description: "1=原路退回，2=账户余额，3=银行卡"}, note: 备注}
coupon: {user_id: "", amount: 面额, discount: "折扣率，0到1", percent_off: "", valid_days: "", code: 券码}
order: {sku: "", quantity: "", size: {enum: [S, M, L, XL]}, color: "", items: {items: {properties: {sku: {}, quantity: {}}}}, shipping: {enum: [standard, express, pickup]}}
contact: {name: "", phone: "", email: "", address: "", postcode: "", plate: 车牌号, id_number: 身份证号}
ticket: {title: "", body: "", priority: {enum: [low, medium, high, urgent]}, assignee: "", ticket_id: "", status: {enum: [open, in_progress, resolved, closed]}}
flight: {origin: "City or IATA code", destination: "City or IATA code", date: "YYYY-MM-DD", return_date: "YYYY-MM-DD", passengers: "", cabin: {enum: [economy, premium_economy, business, first], default: economy}, flight_no: ""}
hotel: {city: "", check_in: "", check_out: "", nights: "", rooms: "", guests: "", max_price: "", stars: ""}
meeting: {title: "", start: "ISO 8601", end: "ISO 8601", date: "", time: "HH:MM", duration_minutes: "", attendees: "", timezone: "IANA name", room: ""}
report: {start_date: "", end_date: "", year: "", month: "", format: {enum: [pdf, csv, xlsx]}, limit: "Rows to return. Defaults to 50.", page: "", order: {enum: [asc, desc]}, revenue: "营收，单位万元"}
parcel: {city: "", weight: "", weight_unit: {enum: [g, kg, jin, lb, oz]}, length: "", width: "", height: "", size_unit: {enum: [cm, in, m]}, weight_kg: "", tracking_no: "", count: 件数, unit: ""}
dose: {drug: "", amount: "", unit: {enum: [mg, g, mcg, mL, tablet]}, times_per_day: "", days: "", interval_hours: ""}
vitals: {height_cm: "", weight_kg: "", temperature: "", temperature_unit: {enum: [C, F]}, systolic: "", diastolic: "", age: "", sex: {enum: [male, female]}, glucose: "", glucose_unit: {enum: [mmol/L, mg/dL]}}
device: {room: {enum: [living_room, bedroom, kitchen]}, action: {enum: [turn_on, turn_off, set]}, mode: {enum: [cool, heat, dry, fan]}, temperature: "", brightness: "0 to 100", seconds: "", enabled: ""}
shell: {command: "", cwd: "", timeout_ms: ""}
edit: {path: "", old_string: "", new_string: "", line: "", branch: "", url: "", version: "", package: "", code: Python code to run, pr_number: ""}
server: {region: "", replicas: "", memory_mb: "", disk: "", disk_unit: {enum: [MB, GB, TB]}, port: "", host: "", env: {enum: [dev, staging, production]}}
stock: {symbol: Ticker, shares: "", price: "", side: {enum: [buy, sell]}, rate: Annual rate as a decimal, years: "", principal: ""}
search: {query: "", top_k: ""}
ride: {pickup: 上车地点, dropoff: 目的地, carType: {enum: [快车, 专车, 豪华车], description: 车型}, departAt: "出发时间，HH:MM", riders: 乘车人数, tipYuan: 小费}
table: {restaurant: "", partySize: "", when: "Date and time, YYYY-MM-DD HH:MM", seating: {enum: [indoor, outdoor, bar, no_preference]}, dietary: {items: {enum: [vegetarian, gluten_free, nut_allergy]}}, special_requests: ""}
leave: {employee: 员工姓名, leaveType: {enum: [annual, sick, personal, maternity], description: 请假类型}, startDate: 开始日期, endDate: 结束日期, duration: 请假天数, approver: 审批人}
loan: {principal: 贷款本金（万元）, term: 贷款期限（月）, rate: 年利率（%）, method: {enum: [equal_installment, equal_principal], description: "equal_installment：等额本息；equal_principal：等额本金"}, downPayment: 首付比例}
workout: {activity: "", distance: {description: Distance in kilometres}, durationMin: "", calories: "", pace: "", effort: {enum: [easy, moderate, hard]}, sets: "", reps: "", load: "", loadUnit: ""}
recipe: {dish: "", servings: "", ingredients: {items: {properties: {name: {}, amount: {}, unit: {}}}}, cuisine: "", max_time: Longest cooking time in minutes, exclude: ""}
media: {song: "", artist: "", volume: "", position: Seconds from the start, speed: Playback speed, season: "", episode: "", subtitle_language: ISO 639-1 code}
house: {district: 区域, minArea: 最小面积（平方米）, maxPrice: 最高总价，单位：元, bedrooms: 卧室数量, floor: 楼层, facing: {enum: [east, south, west, north]}, rent_range: 租金范围}
sql: {table: "", columns: "", where: "", limit: "", sort_by: "", database: ""}
mail: {to: "", cc: "", subject: "", body: "", attachment: "", send_at: ""}
geometry: {shape: "", radius: "", sides: "", angle: In degrees, a: "", b: "", c: "", precision: "", units: ""}
topup: {phone: 手机号, amount: 充值金额，单位分, data: 流量（MB）, carrier: {enum: [中国移动, 中国联通, 中国电信]}, months: ""}
