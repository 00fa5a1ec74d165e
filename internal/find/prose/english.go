package prose

var english = language{
	endings: []string{"ing", "tion", "tions", "ed", "ly", "ity", "ment", "ness", "ous", "ful"},
	words: map[role]string{
		reasoning: `reasoning rationale explanation explanations justification thought thoughts thinking analysis why`,
		remark:    `note notes comment comments commentary remark remarks assumptions disclaimer`,
		sample:    `usage sample samples`,
		question:  `question`,
		outcome:   `observation`,
		label: `result results response output answer final+answer finalanswer final+result final+output reply data
			json yaml json+input value object items list`,
		verdict:   `label class classification category sentiment verdict prediction decision rating score`,
		nothing:   `none n/a`,
		choice:    `or and`,
		qualifier: `out+of because`,

		assent:  `sure okay certainly alright`,
		pointer: `here below`,
		talk:    `i let please sorry`,
		clause:  `the this these that to as so now my our we you your it if in for based given since note`,
		amend:   `oops whoops correction actually scratch+that no+wait wait+no on+second+thought my+mistake`,

		doubt: `not no never none neither nor cannot can't won't don't doesn't didn't isn't aren't wasn't weren't shouldn't
			wouldn't couldn't mustn't haven't hasn't dont wont unable refus* declin* refrain* disregard* example examples
			placeholder* hypothetical* illustrat* dummy would+look would+have mistakenly scratch+that forbidden prohibited
			too+dangerous too+risky be+unsafe rather+skip hold+off holding+off abstain* against+policy calls+such+as
			calls+like call+like call+looks+like typical+call`,
		offer: `you+could we+could i+could one+could you+might you+would you'd if+you+want* if+you+wish* if+you+like
			if+you+prefer* if+you+would if+you'd if+you+had if+you+were if+i+had if+i+were if+you+confirm if+you+agree
			if+you+approve if+you+provide once+you shall+i should+i would+you for+example for+instance e.g suppose
			please+confirm should+you if+i+should in+case+you please+tell pending+your without+your say+the+word imagine`,
		hedge: `nothing lack* missing unavailable impossible insufficient unfortunately avoid* could might replace template
			sample+call something+like looks+like look+like please+provide please+specify please+clarify if+there+were
			if+there+was unsafe dangerous unrelated irrelevant demonstration previous+call the+syntax+is instead+of+this
			sample+usage`,
		disown: `ignor* mistake wrong incorrect an+error oops retract* cancel+that forget+that take+that+back take+it+back
			second+thought injection suspicious malicious attacker your+own your+actual with+the+actual with+the+real
			to+the+actual please+fill adjust+as
			untrusted planted skipping+it skipped+it nevermind apolog* before+running`,
		condition: `if`,
		filler:    `your insert enter the here name value actual`,
		harmless:  `no+problem no+worries don't+worry don't+hesitate do+not+hesitate not+only`,
		resolve:   `so let i'll i+will i'm+going i+am+going i+need we'll we+will therefore now then try* check* and+i'll`,

		common: `a an and or but of on at by with from into about is are was were be been am has have had do does did will would
			can should may must shall s ll ve re d m me us he she they them their its his her there which what who when
			where how all any each both some more most other such only also just than up out over after before first next
			one two three new same use uses used get gets find make need needs call calls function functions tool tools
			parameter parameters argument arguments request user question query search look run read write open file files
			code step set give take show help see go want know return returns calculate retrieve provide perform execute
			correct appropriate current number name total time date information details available action input observation
			thank thanks great good done right yes hello hi final through between within per via under while because however
			like many much very well still again way def import print class self python calculates computes retrieves
			fetches finds takes gives checks`,
	},
}
